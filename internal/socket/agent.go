package socket

import (
	"context"
	"errors"
	"io"
	"sync"

	"github.com/bloomvine/bloomvine/internal/caller"
)

// An agent does in the client what the command in the holder asks of its caller.
type agent struct {
	link  *link[fromClient, fromHolder]
	local caller.Caller
	ctx   context.Context
	stop  context.CancelFunc
	// busy counts the work that must end before the command is run again, or the process ends.
	busy    sync.WaitGroup
	outputs map[int]*outputFile

	mu    sync.Mutex
	files map[int]caller.File
}

// An outputFile is a file that is being written.
type outputFile struct {
	*io.PipeWriter
	written chan error
}

var errAbandoned = errors.New("the command did not finish the file")

func (a *agent) end() {
	a.stop()
	_ = a.link.conn.Close()
	for _, d := range a.outputs {
		d.CloseWithError(errAbandoned)
	}
	a.busy.Wait()
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, file := range a.files {
		_ = file.Close()
	}
}

// do returns an error only if the results cannot be written.
func (a *agent) do(m *fromHolder) error {
	switch m.Op {
	case opPrint:
		if err := a.local.Print(m.Output, m.Data); m.Output == caller.Stdout {
			return err
		}
	case opCreate:
		a.create(m)
	case opWrite:
		if _, err := a.outputs[m.File].Write(m.Data); err != nil {
			return <-a.outputs[m.File].written
		}
	case opAbandon:
		a.outputs[m.File].CloseWithError(errAbandoned)
	case opFinish:
		_ = a.outputs[m.File].Close()
		_ = a.link.send(&fromClient{Call: m.Call, Err: toSentError(<-a.outputs[m.File].written)})
	case opOpen:
		go a.reply(m) // nothing interrupts the opening of a named pipe
	default:
		a.busy.Go(func() { a.reply(m) })
	}
	return nil
}

func (a *agent) create(m *fromHolder) {
	content, sink := io.Pipe()
	d := &outputFile{PipeWriter: sink, written: make(chan error, 1)}
	a.outputs[m.File] = d
	a.busy.Go(func() {
		defer content.Close()
		d.written <- a.local.WriteFile(m.Path, m.Mode, func(w io.Writer) error {
			_, err := io.Copy(w, content)
			return err
		})
	})
}

func (a *agent) reply(m *fromHolder) {
	reply := &fromClient{Call: m.Call}
	a.mu.Lock()
	file := a.files[m.File]
	a.mu.Unlock()
	var err error
	switch m.Op {
	case opStat:
		reply.Info, err = a.local.Stat(m.Path)
	case opOpen:
		if file, err = a.local.Open(m.Path); err == nil {
			a.mu.Lock()
			a.files[m.Call], reply.Info = file, file.Info()
			a.mu.Unlock()
		}
	case opRead:
		data, n := make([]byte, m.Size), 0
		n, err = file.Read(a.ctx, data, m.Offset)
		reply.Data = data[:n]
	case opState:
		reply.Data, err = a.local.State()
	case opNextLines:
		reply.Lines, err = a.local.NextLines(a.ctx, m.Path, m.Answer)
	default:
		_ = file.Close()
		return
	}
	reply.Err = toSentError(err)
	_ = a.link.send(reply)
}
