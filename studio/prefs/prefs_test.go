package prefs

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheLastOfManyChangesIsWhatTheNextStartReads(t *testing.T) {
	path := filepath.Join(t.TempDir(), "winnow", "settings.json")
	Load(path)
	for width := range 20 {
		Change(func(v *Values) { v.Width, v.Recent = float32(width), []string{"é 数据.winnow"} })
	}
	Wait()
	Load(path)
	assert.Equal(t, Values{Width: 19, Recent: []string{"é 数据.winnow"}}, Get())
}
