package socket

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/bloomvine/bloomvine/internal/caller"
)

// The reasons why a holder cannot be used.
var (
	ErrNoHolder = errors.New("no process takes commands")
	ErrSilent   = errors.New("it does not answer")
	ErrRefused  = errors.New("it keeps the database")
	// ErrLeft says that the holder gave up the database before the command had done anything.
	ErrLeft = errors.New("the holder has left")
	// ErrLost says that the holder ended without a word. The command may have done all of its work, or some.
	ErrLost = errors.New("the holder has ended")
)

// A VersionError says that the holder is another version of the program.
type VersionError struct{ Theirs, Ours string }

func (e *VersionError) Error() string {
	return fmt.Sprintf("it is bloomvine %.80s, and this is %s", e.Theirs, e.Ours)
}

const (
	greetingTime = 3 * time.Second
	// A client takes in up to this many messages before it has passed them on, so that
	// a holder can finish and leave while the reader of the results, such as a pager, takes its time.
	mostUnread = 4096
)

// A Client is connected to a holder, for one request.
type Client struct{ link *link[fromClient, fromHolder] }

// Dial reaches the process that holds the database in dir.
func Dial(dir, version string) (*Client, error) {
	conn, err := dial(dir)
	if err != nil {
		return nil, err
	}
	c := &Client{newLink[fromClient, fromHolder](conn)}
	_ = conn.SetReadDeadline(time.Now().Add(greetingTime))
	greeting, err := c.link.arrived.ReadSlice('\n')
	switch theirs := strings.TrimSpace(string(greeting)); {
	case errors.Is(err, os.ErrDeadlineExceeded):
		err = ErrSilent
	case err != nil:
		err = ErrNoHolder
	case theirs != version:
		err = &VersionError{Theirs: theirs, Ours: version}
	default:
		return c, conn.SetReadDeadline(time.Time{})
	}
	c.Close()
	return nil, err
}

// Close ends the connection.
func (c *Client) Close() { _ = c.link.conn.Close() }

// AskForDatabase returns once the holder has let go. Its clients keep back until c is closed.
func (c *Client) AskForDatabase() error {
	if c.link.send(&fromClient{HandOver: true}) == nil {
		if m, err := c.link.receive(); err == nil && m.Op == opRefuse {
			return ErrRefused
		}
	}
	return nil
}

// Run has the holder run a command for this process, and returns its exit code. It closes c.
func (c *Client) Run(ctx context.Context, args []string, local caller.Caller) (code int, err error) {
	defer c.Close()
	if err := c.link.send(&fromClient{Args: args, Terminals: local.Terminals()}); err != nil {
		return 0, ErrLeft
	}
	defer context.AfterFunc(ctx, func() { _ = c.link.send(&fromClient{Interrupt: true}) })()
	messages := make(chan *fromHolder, mostUnread)
	go func() {
		defer close(messages)
		for m, err := c.link.receive(); err == nil; m, err = c.link.receive() {
			messages <- m
		}
	}()
	a := &agent{link: c.link, local: local, files: map[int]caller.File{}, outputs: map[int]*outputFile{}}
	a.ctx, a.stop = context.WithCancel(context.Background())
	defer a.end()
	for m := range messages {
		switch m.Op {
		case opExit:
			return m.Code, nil
		case opLeave:
			return 0, ErrLeft
		default:
			if m.Op == opPrint && m.Output == caller.Stdout && ctx.Err() != nil {
				return 0, ctx.Err()
			}
			if err := a.do(m); err != nil {
				return 0, err
			}
		}
	}
	return 0, ErrLost
}
