// Package detach lets a child process run without a terminal, and outlive its parent.
package detach

import (
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// FromTerminal gives a command a process group of its own, and no window.
func FromTerminal(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_NO_WINDOW}
}
