package vault

import (
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnExpiryIsOnItsDayWhereMidnightIsSkipped(t *testing.T) {
	zone, err := time.LoadLocation("America/Santiago")
	require.NoError(t, err)
	now := time.Date(2027, 9, 1, 9, 0, 0, 0, zone)
	for given, day := range map[string]string{"2027-09-05": "2027-09-05", "4d": "2027-09-05", "3d": "2027-09-04"} {
		at, err := ParseExpiry(given, now)
		require.NoError(t, err)
		assert.Equal(t, day, time.UnixMilli(at).In(zone).Format(time.DateOnly))
		assert.NotEqual(t, day, time.UnixMilli(at+1).In(zone).Format(time.DateOnly))
	}
}

func TestAnExpiryFromBeforeTheLastWriteCountsOnlyIfThatWriteSetIt(t *testing.T) {
	v, err := Parse([]byte(`{"entries": [{"key": "k", "content": "written by a program that knows no expiry",
		"createdAt": 1700000000000, "expiresAt": 1710000000000, "updatedAt": 1720000000000}]}`))
	require.NoError(t, err)
	e, _ := v.Get("k")
	assert.False(t, e.Expired(time.Now()))

	v = v.Draft()
	_, err = v.Put(Fact{Key: "k", Content: "over", ExpiresAt: 1710000000000}, time.Now(), Limit{})
	require.NoError(t, err)
	data, err := v.MarshalJSON()
	require.NoError(t, err)
	v, err = Parse(data)
	require.NoError(t, err)
	e, _ = v.Get("k")
	assert.True(t, e.Expired(time.Now()))
}
