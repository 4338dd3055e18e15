package socket

import (
	"context"
	"errors"
	"io"
	"net"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/bloomvine/bloomvine/internal/caller"
)

// ErrLeaving is the cause with which a command is stopped because its holder is giving up the database.
var ErrLeaving = errors.New("the database is changing hands")

const (
	// stalledAfter is how long a holder that is leaving waits for a client that has stopped.
	stalledAfter = time.Second
	// handOverTime is how long clients are kept back, so that the process that asked for the database gets it.
	handOverTime = 5 * time.Second
)

// A Service is what a holder offers.
type Service struct {
	// Version must be the same in a client.
	Version string
	// Run runs a client's command. Work ends when ctx does, and also with [ErrLeaving]: Run then
	// reports whether the command stopped having done nothing, so that it can be run again elsewhere.
	Run func(ctx, work context.Context, args []string, from caller.Caller) (code int, again bool)
	// HandOver, unless it is nil, is called when a process asks for the database. It must lead to [Server.Close].
	HandOver func()
}

// A Server takes commands until it is closed.
type Server struct {
	service  Service
	path     string
	listener *net.UnixListener

	leaving context.Context
	leave   context.CancelFunc
	// released is closed once the database is, and settled once whoever asked for it has had their chance.
	released, settled chan struct{}
	// running counts the commands, successors the clients that asked for the database, and connections all clients.
	running, successors, connections sync.WaitGroup
	accepting                        sync.WaitGroup
}

// Serve listens in the folder of a database whose lock this process holds.
func Serve(dir string, service Service) (*Server, error) {
	listener, err := listen(dir)
	if err != nil {
		return nil, err
	}
	s := &Server{service: service, path: filepath.Join(dir, fileName), listener: listener, released: make(chan struct{}), settled: make(chan struct{})}
	s.leaving, s.leave = context.WithCancel(context.Background())
	s.accepting.Go(s.accept)
	return s, nil
}

func (s *Server) accept() {
	for {
		conn, err := s.listener.AcceptUnix()
		if errors.Is(err, net.ErrClosed) {
			return
		} else if err != nil { // out of file descriptors, for now
			time.Sleep(10 * time.Millisecond)
			continue
		}
		s.running.Add(1)
		s.connections.Go(func() {
			defer conn.Close()
			s.serve(newLink[fromHolder, fromClient](conn))
		})
	}
}

func (s *Server) serve(l *link[fromHolder, fromClient]) {
	ran := sync.OnceFunc(s.running.Done)
	defer ran()
	request, err := s.greet(l)
	switch {
	case err != nil:
	case request.HandOver && s.service.HandOver == nil:
		_ = l.send(&fromHolder{Op: opRefuse})
	case request.HandOver:
		s.successors.Add(1)
		defer s.successors.Done()
		ran()
		s.service.HandOver()
		<-s.released
		_ = l.conn.SetDeadline(time.Now().Add(handOverTime))
		_ = l.send(&fromHolder{Op: opLeave})
		_, _ = io.Copy(io.Discard, l.conn)
	default:
		client := newRemote(l, request.Terminals, s.leaving)
		code, again := client.run(s.service, request.Args)
		if ran(); again {
			<-s.settled
			_ = client.tell(&fromHolder{Op: opLeave})
		} else {
			_ = client.tell(&fromHolder{Op: opExit, Code: code})
		}
	}
}

func (s *Server) greet(l *link[fromHolder, fromClient]) (*fromClient, error) {
	if err := checkUser(l.conn); err != nil {
		return nil, err
	}
	stop := context.AfterFunc(s.leaving, func() { _ = l.conn.Close() })
	if _, err := io.WriteString(l.conn, s.service.Version+"\n"); err != nil {
		stop()
		return nil, err
	}
	request, err := l.receive()
	if !stop() {
		return nil, ErrLeaving
	}
	return request, err
}

// Close stops the commands that can be run again, and lets the others finish.
// It then calls release, which closes the database, and tells the clients to start again.
func (s *Server) Close(release func() error) error {
	_ = os.Remove(s.path)
	_ = s.listener.Close()
	s.accepting.Wait()
	s.leave()
	s.running.Wait()
	err := release()
	close(s.released)
	s.successors.Wait()
	close(s.settled)
	s.connections.Wait()
	return err
}
