//go:build unix

package terminal

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"golang.org/x/sys/unix"
)

// signalWait is ample time for a signal that has been sent to arrive.
const signalWait = 200 * time.Millisecond

// Suspend hands the terminal to the shell until it hands it back, and is called from the
// model's Update. After any error but [ErrNoJobControl] the terminal is not ours, and the
// program must quit. Bubble Tea's own way waits for ever if the process was never stopped.
func Suspend(ctx context.Context, program *tea.Program) error {
	// The group of a session's leader has no shell above it, as under tmux new or ssh -t.
	group, _ := unix.Getpgid(0)
	if leader, _ := unix.Getsid(0); leader == group {
		return ErrNoJobControl
	}
	if err := program.ReleaseTerminal(); err != nil {
		return err
	}
	if !stop() {
		if err := program.RestoreTerminal(); err != nil {
			return err
		}
		return ErrNoJobControl
	}
	// A shell's bg and kill both continue a job without giving it the terminal.
	for inBackground(group) {
		select {
		case <-ctx.Done():
			signal.Ignore(unix.SIGTTOU) // which would stop it again on its way out
			return ctx.Err()
		case <-time.After(signalWait):
		}
		if !inBackground(group) {
			break
		}
		if !stop() {
			return errors.New("the shell that suspended the explorer has gone")
		}
	}
	return program.RestoreTerminal()
}

// stop stops the process group, and reports whether it was stopped and continued.
// The system discards the signal if no shell is there to continue it.
func stop() bool {
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, unix.SIGCONT)
	defer signal.Stop(continued)
	if unix.Kill(0, unix.SIGTSTP) != nil {
		return false
	}
	// A single wait would run out while the process is stopped.
	const waits = 10
	for range waits {
		select {
		case <-continued:
			return true
		case <-time.After(signalWait / waits):
		}
	}
	return false
}

func inBackground(group int) bool {
	foreground, err := unix.IoctlGetInt(int(os.Stdout.Fd()), unix.TIOCGPGRP)
	return err == nil && foreground != group
}
