package main

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"time"
)

// output runs a program to its end. An error holds what the program said.
func output(cmd *exec.Cmd) ([]byte, error) {
	var stdout, stderr bytes.Buffer
	if cmd.Stdout == nil {
		cmd.Stdout = &stdout
	}
	cmd.Stderr = &stderr
	if err := cmd.Run(); err != nil {
		return nil, fmt.Errorf("%.200s: %w\n%s", cmd, err, strings.TrimSpace(stderr.String()))
	}
	return stdout.Bytes(), nil
}

// A process is what a whole run of a program cost, and what it printed.
type process struct {
	wall       time.Duration
	peakMemory int64
	stdout     []byte
}

// The kernel counts a parent's peak memory into its child's. So a measured
// program is started by a fresh, small copy of this one: the launcher.
const launcherArgument = "-launch"

// measureProcess runs a program to its end. Its Stdin, Stdout, Dir and Env are kept.
func measureProcess(cmd *exec.Cmd) (p process, err error) {
	self, err := os.Executable()
	if err != nil {
		return p, err
	}
	figures, toFigures, err := os.Pipe()
	if err != nil {
		return p, err
	}
	defer figures.Close()
	cmd.Path, cmd.Args = self, append([]string{self, launcherArgument}, cmd.Args...)
	cmd.ExtraFiles = []*os.File{toFigures}
	p.stdout, err = output(cmd)
	toFigures.Close()
	if err == nil {
		_, err = fmt.Fscan(figures, &p.wall, &p.peakMemory)
	}
	return p, err
}

func launch(args []string) (exitCode int) {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	start := time.Now()
	if err := cmd.Run(); err != nil {
		log.Print(err)
		return 1
	}
	wall, peak := time.Since(start), cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	fmt.Fprintln(os.NewFile(3, "figures"), int64(wall), peak)
	return 0
}
