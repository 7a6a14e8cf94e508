package vault

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEveryFieldOfAnEntryIsInTheTable(t *testing.T) {
	var e Entry
	listed := map[uintptr]bool{}
	for _, f := range fields {
		listed[reflect.ValueOf(f.at(&e)).Pointer()] = true
	}
	for declared, value := range reflect.ValueOf(&e).Elem().Fields() {
		isStored := declared.Name != "SharedIn" && declared.Name != "unknown"
		assert.Equal(t, isStored, listed[value.UnsafeAddr()], "%s needs a row in fields", declared.Name)
	}
}
