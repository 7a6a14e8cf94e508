package textfile

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

func TestAFileAsPeopleSaveItReadsLikeACleanOne(t *testing.T) {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(`{"a": "汉"}`)
	require.NoError(t, err)
	for _, file := range []string{wide, "\uFEFF{\r\n\"a\": \"汉\",\r\n}", `{"a": /* why */ "\u6c49"} // end` + "\n"} {
		doc, err := ParseJSON([]byte(file))
		require.NoError(t, err, file)
		var got map[string]string
		require.NoError(t, doc.Unmarshal(&got))
		assert.Equal(t, map[string]string{"a": "汉"}, got)
	}
}

func TestABadFileIsNamedByLineAndNeverQuoted(t *testing.T) {
	for file, want := range map[string]string{
		"{\n\"a\": “sesame”}": "line 2: ", "{\"a\": \"C:\\sesame\"}": "line 1: a string holds",
		"\n\n\xba\xba":       "line 3: this is not UTF-8",
		"{\n<<<<<<< HEAD\n}": "line 2: this is a marker of a merge conflict",
	} {
		_, err := ParseJSON([]byte(file))
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "sesame")
	}
}
