package app_test

import (
	"bytes"
	"encoding/csv"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"winnow/app"
	"winnow/tasks"
)

func TestTheManualsCommandsRun(t *testing.T) {
	blocks := regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(read(t, "../docs/commands.md"), -1)
	require.NotEmpty(t, blocks)
	t.Chdir(t.TempDir())
	for _, block := range blocks {
		// CSV with spaces for commas splits words as a shell does.
		words := csv.NewReader(strings.NewReader(block[1]))
		words.Comma, words.FieldsPerRecord = ' ', -1
		commands, err := words.ReadAll()
		require.NoError(t, err)
		for _, command := range commands {
			var output bytes.Buffer
			require.Zero(t, app.Run(t.Context(), tasks.Catalogue(), command[1:], &output, &output), "%s\n%s", command, &output)
		}
	}
}
