// Package lazy puts off work that a package would otherwise do at the program's start. A hook is a process of its own,
// and runs around most of an agent's tool calls.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp compiles an expression at its first use.
func Regexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
