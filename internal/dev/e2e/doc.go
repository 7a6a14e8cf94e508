// Package e2e tests the program from outside, as real processes.
//
// The tests without a build tag need only Go. Those tagged e2e also need Linux, Node, DSH,
// Chromium, PostgreSQL, strace and an embedding model, which .ci/run installs.
package e2e
