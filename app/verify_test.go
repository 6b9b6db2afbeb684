package app_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"winnow/store/source/sourcetest"
)

func TestVerifysExitCodes(t *testing.T) {
	dir, _ := sourcetest.Folder(t)
	t.Chdir(dir)
	assert.Contains(t, winnow(t, "verify ."), "no faults")

	sourcetest.EditRow(t, dir, 2, `"scene_id"`, `"other"`)
	got := run(t.Context(), "verify .")
	assert.Equal(t, 1, got.code)
	assert.Contains(t, got.stdout, "row 2: scene_id is missing")

	got = run(t.Context(), "verify images")
	assert.Equal(t, 2, got.code)
	assert.Contains(t, got.stderr, "not a dataset")
}
