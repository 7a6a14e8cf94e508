//go:build !windows

// Package detach lets a child process run without a terminal, and outlive its parent.
package detach

import (
	"os/exec"
	"syscall"
)

// FromTerminal gives a command a session of its own.
func FromTerminal(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }
