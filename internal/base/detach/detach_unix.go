//go:build !windows

// Package detach lets a child process run without a terminal, and outlive its parent.
package detach

import (
	"os"
	"os/exec"
	"syscall"
)

// FromTerminal gives a command a session of its own.
func FromTerminal(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }

// Kill ends a process that [FromTerminal] has prepared, with all that it has started.
func Kill(p *os.Process) error { return syscall.Kill(-p.Pid, syscall.SIGKILL) }
