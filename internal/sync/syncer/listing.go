package syncer

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"mcp-memory/internal/sync/exchange"
	"mcp-memory/internal/sync/merge"
)

// A listing is the place's files during one run. It reads only those that are needed.
type listing struct {
	place exchange.Place
	// groups has the files of each collection, by the start of their names.
	groups map[string][]*exchange.File
	loaded map[*exchange.File]decoded
	// known is what the last run found, and next what this one leaves.
	known, next findings
}

type decoded struct {
	exchange.Content
	err error
}

// findings spare the next run from reading what has not changed. They are in the cache.
type findings struct {
	// Headers has those of each group whose files could all be read, by the group's stamp.
	Headers map[string][]exchange.Header `json:"headers"`
	// Settled has, for each collection that had nothing to send or to receive, a stamp of its store and its circle.
	Settled map[string]string `json:"settled"`
}

func list(ctx context.Context, place exchange.Place, known findings) (*listing, error) {
	l := &listing{
		place: place, groups: map[string][]*exchange.File{}, loaded: map[*exchange.File]decoded{}, known: known,
		next: findings{map[string][]exchange.Header{}, map[string]string{}},
	}
	files, err := place.List(ctx)
	for _, file := range files {
		l.groups[file.Group()] = append(l.groups[file.Group()], file)
	}
	return l, err
}

// all returns every file, in order.
func (l *listing) all() (files []*exchange.File) {
	for _, group := range slices.Sorted(maps.Keys(l.groups)) {
		files = append(files, l.groups[group]...)
	}
	return files
}

// of returns the files of some collections.
func (l *listing) of(collections ...string) (files []*exchange.File) {
	for _, collection := range collections {
		files = append(files, l.groups[exchange.GroupOf(collection)]...)
	}
	return files
}

// stampOf returns a text that changes when any of some files does.
func stampOf(files []*exchange.File) string {
	var all []byte
	for _, file := range files {
		all = fmt.Appendln(all, file.Path(), file.Stamp)
	}
	return merge.Hash(all)
}

// load puts some files into loaded.
func (l *listing) load(ctx context.Context, files []*exchange.File) error {
	files = slices.DeleteFunc(slices.Clone(files), func(file *exchange.File) bool {
		_, isLoaded := l.loaded[file]
		return isLoaded
	})
	if err := l.place.Load(ctx, files); err != nil {
		return err
	}
	for _, file := range files {
		content, err := contentOf(file)
		l.loaded[file] = decoded{content, err}
	}
	return nil
}

// headers returns those of all files that can be read.
func (l *listing) headers(ctx context.Context) (all []exchange.Header, _ error) {
	var changed []*exchange.File
	for _, files := range l.groups {
		if l.known.Headers[stampOf(files)] == nil {
			changed = append(changed, files...)
		}
	}
	if err := l.load(ctx, changed); err != nil {
		return nil, err
	}
	for _, group := range slices.Sorted(maps.Keys(l.groups)) {
		files := l.groups[group]
		headers, isWhole := l.known.Headers[stampOf(files)], true
		for _, file := range files {
			found, isLoaded := l.loaded[file]
			isSame := func(h exchange.Header) bool { return reflect.DeepEqual(h, found.Header) }
			isWhole = isWhole && found.err == nil
			if isLoaded && found.err == nil && !slices.ContainsFunc(headers, isSame) {
				headers = append(headers, found.Header)
			}
		}
		if all = append(all, headers...); isWhole {
			l.next.Headers[stampOf(files)] = headers
		}
	}
	return all, nil
}
