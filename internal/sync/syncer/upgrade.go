package syncer

import (
	"cmp"
	"context"
	"strings"

	"mcp-memory/internal/sync/exchange"
	"mcp-memory/vault"
)

// The first format named a repository's collection after its remote, and had an entry's key in plain text. This file
// reads its state, its replicas and its files as the present one.

// upgrade converts a state's Tasks, and every replica.
func (s *Syncer) upgrade(ctx context.Context, st *state) error {
	if st.Tasks == nil {
		return nil
	}
	replicas, err := s.files().List(ctx)
	for _, replica := range replicas {
		file, readErr := s.readReplica(ctx, replica.Name)
		if err = cmp.Or(err, readErr); err == nil {
			err = s.replicas().Set(ctx, replica.Name, file)
		}
	}
	if err != nil {
		return err
	}
	st.upgradeTasks()
	return s.states().Set(ctx, stateFile, *st)
}

func (st *state) upgradeTasks() {
	for name, collection := range st.Tasks {
		if collection != "" {
			h := upgradedHeader(collection)
			isOurs := strings.HasPrefix(collection, byMachine) && strings.HasSuffix(collection, "/"+name)
			isRemotes := h.Remote != "" && name == vault.RemoteID(h.Remote)
			st.Vaults[name] = &pairing{Header: h, Own: h.Remote, Arrived: isRemotes || h.Remote == "" && !isOurs}
		}
	}
	st.Tasks = nil
}

func upgradedHeader(collection string) exchange.Header {
	if remote, ok := strings.CutPrefix(collection, byRemote); ok {
		return exchange.Header{Collection: collection, Remote: remote, Count: 1}
	}
	return exchange.Header{Collection: collection}
}

// upgradedKey returns a key of the first format in some collection as it is now.
func upgradedKey(collection, key string) string {
	if strings.HasPrefix(collection, ofNotes) {
		return key
	}
	return hashed(key)
}

func (s *Syncer) readReplica(ctx context.Context, name string) (replicaFile, error) {
	file, err := s.replicas().Get(ctx, name)
	if !file.HasHashedKeys {
		file.Replica.Rekey(func(key string) string { return upgradedKey(file.Collection, key) })
		file.HasHashedKeys = true
	}
	return file, err
}

// contentOf returns what a loaded file has.
func contentOf(file *exchange.File) (exchange.Content, error) {
	c, err := file.Content()
	if c.Format == 1 {
		c.Header = upgradedHeader(c.Collection)
		for i, v := range c.Versions {
			c.Versions[i].Key = upgradedKey(c.Collection, v.Key)
		}
	}
	return c, err
}
