//go:build e2e

package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// newClone returns Claude Code on a machine of its own, in a clone of one repository.
func newClone(t *testing.T, folder, fact string) hosted {
	a := newAgent(t, claudeCode).at(folder)
	a.git("init", "-q", "-b", "main")
	a.git("remote", "add", "origin", "git@example.com:team/shop.git")
	a.run("setup", a.name, "--allow")
	a.run("remember", folder, fact)
	return a
}

// checkAFactTravels runs no command of ours between the two sessions. It only waits for the fact to be on its way.
func checkAFactTravels(desktop, laptop hosted, isOnItsWay func() bool) {
	desktop.session("hello", desktop.memory("memory_remember", args{"key": "port", "content": "It is NEWFACT."}))
	require.Eventually(desktop, isOnItsWay, 2*time.Minute, 100*time.Millisecond)
	// On a busy machine a sync may take longer than a start waits. Then the session after it has the fact.
	require.Eventually(laptop, func() bool {
		return strings.Contains(laptop.session("hello")[0], "NEWFACT")
	}, 2*time.Minute, time.Millisecond)
	assert.Regexp(laptop, "(?s)LAPTOPFACT.*DESKTOPFACT|DESKTOPFACT.*LAPTOPFACT", laptop.run("context"))
}

func TestAFactReachesAnotherMachineThroughAGitRemote(t *testing.T) {
	t.Parallel()
	desktop, laptop, server := newClone(t, "work", "DESKTOPFACT"), newClone(t, "商店", "LAPTOPFACT"),
		newRepository(t, nil)
	remote := server.in("memory.git")
	remote.git("init", "-q", "--bare")
	server.git("push", "-q", remote.dir, "main")
	assert.Contains(t, desktop.run("sync", "--to", remote.dir), "other things")
	assert.Contains(t, laptop.run("sync", "--to", "file://"+remote.dir), "as the task of example.com/team/shop")
	has := func(text string) bool { return remote.command("git", "grep", "-q", text, "mcp-memory").Run() == nil }
	checkAFactTravels(desktop, laptop, func() bool { return has("NEWFACT") })

	remote.git("branch", "-f", "mcp-memory", "main")
	laptop.run("sync")
	assert.True(t, has("DESKTOPFACT"), "a place that was rewound fills again")

	server.Write("memory.git/hooks/pre-receive", "#!/bin/sh\necho read-only >&2; exit 1\n")
	require.NoError(t, os.Chmod(server.Path("memory.git/hooks/pre-receive"), 0o700))
	laptop.run("remember", "later", "LATEFACT")
	assert.Contains(t, laptop.refusal("sync"), "read-only")
	assert.Contains(t, laptop.run("doctor"), "latest attempt failed")
	require.NoError(t, os.RemoveAll(server.Path("memory.git/hooks")))
	laptop.run("sync")
	assert.True(t, has("LATEFACT"))

	laptop.run("purge", "LATEFACT", "--yes")
	assert.False(t, has("LATEFACT"))

	asking := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("WWW-Authenticate", "Basic")
		w.WriteHeader(http.StatusUnauthorized)
	}))
	defer asking.Close()
	assert.Contains(t, laptop.refusal("sync", "--to", asking.URL+"/memory.git"), "without asking")
	assert.Contains(t, laptop.run("sync", "--status"), remote.dir)
}

func TestAFactReachesAnotherMachineThroughSyncthing(t *testing.T) {
	t.Parallel()
	desktop, laptop := newClone(t, "work", "DESKTOPFACT"), newClone(t, "商店", "LAPTOPFACT")
	keepInStep(t, desktop.machine, laptop.machine)
	desktop.run("sync", "--to", "~/Sync")
	laptop.run("sync", "--to", "~/Sync")
	checkAFactTravels(desktop, laptop, func() bool {
		return exec.Command("grep", "-rq", "--exclude=*.tmp", "NEWFACT", laptop.Path("Sync")).Run() == nil
	})
}

// syncthingConfig turns off all that would reach beyond loopback.
const syncthingConfig = `<configuration version="51">
	<folder id="memory" path="%s" rescanIntervalS="1" fsWatcherEnabled="false">%s</folder>%s
	<gui enabled="false"></gui>
	<options>
		<listenAddress>tcp://127.0.0.1:%d</listenAddress><reconnectionIntervalS>1</reconnectionIntervalS>
		<globalAnnounceEnabled>false</globalAnnounceEnabled><localAnnounceEnabled>false</localAnnounceEnabled>
		<relaysEnabled>false</relaysEnabled><natEnabled>false</natEnabled><urAccepted>-1</urAccepted>
		<autoUpgradeIntervalH>0</autoUpgradeIntervalH><crashReportingEnabled>false</crashReportingEnabled>
		<startBrowser>false</startBrowser><stunKeepaliveStartS>0</stunKeepaliveStartS>
	</options>
</configuration>`

// keepInStep starts Syncthing on each machine, for its folder Sync.
func keepInStep(t *testing.T, machines ...machine) {
	var sharers, devices string
	var ports []int
	for i, m := range machines {
		m.in("Sync/.stfolder")
		m.output(m.command("syncthing", "generate", "--home", m.Path("syncthing"), "--no-port-probing"))
		id := m.output(m.command("syncthing", "device-id", "--home", m.Path("syncthing")))
		ports = append(ports, reservePort(t))
		sharers += fmt.Sprintf(`<device id="%s"></device>`, id)
		devices += fmt.Sprintf(`<device id="%s"><address>tcp://127.0.0.1:%d</address></device>`, id, ports[i])
	}
	for i, m := range machines {
		m.Write("syncthing/config.xml", fmt.Sprintf(syncthingConfig, m.Path("Sync"), sharers, devices, ports[i]))
		// With this variable it runs as one process, which the end of the test can kill.
		cmd := m.with("STMONITORED=1").command("syncthing", "serve", "--home", m.Path("syncthing"), "--no-upgrade")
		require.NoError(t, cmd.Start())
	}
}
