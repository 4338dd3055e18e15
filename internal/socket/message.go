package socket

import (
	"bufio"
	"encoding/gob"
	"errors"
	"io"
	"io/fs"
	"net"
	"slices"
	"sync"

	"github.com/bloomvine/bloomvine/internal/caller"
	"github.com/bloomvine/bloomvine/internal/wholefile"
)

// The holder speaks first: its version, as a line of text that any other version can read.
// After that both send gob values, the client [fromClient] and the holder [fromHolder].

// A fromClient is first a request, and then replies to the holder's calls.
type fromClient struct {
	// Args and Terminals are the command to run, unless HandOver asks for the database itself.
	Args      []string
	Terminals caller.Terminals
	HandOver  bool

	// Interrupt passes on Ctrl-C.
	Interrupt bool

	// Call is the number of the call that this replies to.
	Call  int
	Err   *sentError
	Info  caller.Info
	Data  []byte
	Lines caller.Lines
}

type operation int

const (
	// These have no reply.
	opPrint operation = iota
	opClose
	opCreate
	opWrite
	opAbandon

	opStat
	opOpen
	opRead
	opFinish
	opNextLines
	opState

	// These end the connection.
	opExit
	opLeave
	opRefuse
)

type fromHolder struct {
	Op   operation
	Call int
	// File is the number of the call that opened or created it.
	File   int
	Path   string
	Output caller.Output
	Data   []byte
	Offset int64
	Size   int
	Mode   wholefile.Mode
	Answer *caller.Answer
	Code   int
}

// A sentError is an error on its way through the socket.
type sentError struct {
	Text string
	// Kind is the position in knownErrors, from 1, of what it wraps.
	Kind int
}

// knownErrors are those that a command looks for.
var knownErrors = []error{io.EOF, fs.ErrNotExist, caller.ErrClosedPipe}

func toSentError(err error) *sentError {
	if err == nil {
		return nil
	}
	return &sentError{Text: err.Error(), Kind: 1 + slices.IndexFunc(knownErrors, func(known error) bool { return errors.Is(err, known) })}
}

func (e *sentError) Error() string { return e.Text }

func (e *sentError) Is(target error) bool { return e.Kind > 0 && target == knownErrors[e.Kind-1] }

func (e *sentError) asError() error {
	switch {
	case e == nil:
		return nil
	case e.Is(io.EOF):
		return io.EOF // readers compare it bare
	}
	return e
}

// A link sends one type of message from any goroutine, and receives another in one.
type link[Sent, Received any] struct {
	conn    *net.UnixConn
	arrived *bufio.Reader
	decoder *gob.Decoder

	sending  sync.Mutex
	outgoing *bufio.Writer
	encoder  *gob.Encoder
}

func newLink[Sent, Received any](conn *net.UnixConn) *link[Sent, Received] {
	l := &link[Sent, Received]{conn: conn, arrived: bufio.NewReader(conn), outgoing: bufio.NewWriter(conn)}
	l.decoder, l.encoder = gob.NewDecoder(l.arrived), gob.NewEncoder(l.outgoing)
	return l
}

func (l *link[Sent, Received]) send(message *Sent) error {
	l.sending.Lock()
	defer l.sending.Unlock()
	if err := l.encoder.Encode(message); err != nil {
		return err
	}
	return l.outgoing.Flush()
}

func (l *link[Sent, Received]) receive() (*Received, error) {
	message := new(Received)
	return message, l.decoder.Decode(message)
}
