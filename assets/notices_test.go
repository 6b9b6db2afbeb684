package assets

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

var update = flag.Bool("update", false, "write NOTICES.txt again")

const credits = `Third-party notices

Generated images use the typefaces Liberation Sans, Liberation Serif, DejaVu Sans, DejaVu Serif, Go and Go Mono.

Portions of this software are copyright (c) The FreeType Project (www.freetype.org) and the Freetype-Go Authors. All rights reserved. Freetype-Go is used under the FreeType License.

The window's toolkit, Fyne, embeds the typefaces Noto Sans, Inter, DejaVu Sans Mono for Powerline and EmojiOne Color (copyright 2016 Adobe Systems Incorporated; emoji art supplied by EmojiOne, emojione.com, under CC BY 4.0, creativecommons.org/licenses/by/4.0), and Google's Material Design icons (Apache License 2.0).

The Go runtime and standard library are copyright The Go Authors, under the same licence as golang.org/x/sys.

golang-lru is used unchanged under the Mozilla Public License 2.0. Its source is at github.com/hashicorp/golang-lru.

Winnow links these Go modules, some only in the window or on one system. "winnow notices" prints their licences.

`

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)`)

// elsewhere holds the licences that don't lie in a linked package's folder, or in one above it.
var elsewhere = map[string][]string{
	"fyne.io/fyne/v2":                 {"theme/font/LICENSE.txt", "theme/font/LICENSE_Inter.txt", "theme/font/LICENSE_DejaVu-Powerline.txt"},
	"github.com/go-gl/glfw/v3.3/glfw": {"glfw/LICENSE.md"},
	"github.com/golang/freetype":      {"licenses/ftl.txt"},
	"golang.org/x/image":              {"font/gofont/ttfs/README"},
}

type module struct {
	version, dir string
	licences     map[string]bool // paths within dir
}

// linkedModules returns the modules in the program, with its window, on any system.
func linkedModules(t *testing.T) map[string]module {
	t.Helper()
	const format = "{{with .Module}}{{if not .Main}}{{.Path}}\t{{.Version}}\t{{.Dir}}\t{{$.ImportPath}}{{end}}{{end}}"
	modules := map[string]module{}
	for _, system := range []string{"linux", "darwin", "windows"} {
		list := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", format, "winnow/app/winnow")
		list.Env, list.Stderr = append(os.Environ(), "CGO_ENABLED=1", "GOARCH=amd64", "GOOS="+system), t.Output()
		out, err := list.Output()
		require.NoError(t, err)
		for line := range strings.Lines(string(out)) {
			fields := strings.Split(strings.TrimSpace(line), "\t")
			name := fields[0]
			if _, known := modules[name]; !known {
				modules[name] = module{fields[1], fields[2], map[string]bool{}}
			}
			modules[name].addLicences(t, path.Clean("."+strings.TrimPrefix(fields[3], name)))
			for _, file := range elsewhere[name] {
				modules[name].licences[file] = true
			}
		}
	}
	return modules
}

// addLicences notes the licences in a folder of the module and in those above it.
func (m module) addLicences(t *testing.T, folder string) {
	t.Helper()
	entries, err := os.ReadDir(filepath.Join(m.dir, folder))
	require.NoError(t, err)
	for _, entry := range entries {
		if !entry.IsDir() && licenceName.MatchString(entry.Name()) {
			m.licences[path.Join(folder, entry.Name())] = true
		}
	}
	if folder != "." {
		m.addLicences(t, path.Dir(folder))
	}
}

func TestNoticesHoldEveryLinkedModule(t *testing.T) {
	modules := linkedModules(t)
	var notices strings.Builder
	notices.WriteString(credits)
	var texts []string
	sources := map[string][]string{} // by text, as many files say the same
	for _, name := range slices.Sorted(maps.Keys(modules)) {
		m := modules[name]
		fmt.Fprintln(&notices, name, m.version)
		require.NotEmpty(t, m.licences, "%s has no licence", name)
		for _, file := range slices.Sorted(maps.Keys(m.licences)) {
			data, err := os.ReadFile(filepath.Join(m.dir, file))
			require.NoError(t, err)
			// The FreeType License has a copyright sign in Latin-1.
			text := strings.Trim(strings.NewReplacer("\r", "", " \xa9 ", " © ").Replace(string(data)), "\n")
			if sources[text] == nil {
				texts = append(texts, text)
			}
			sources[text] = append(sources[text], name+": "+file)
		}
	}
	rule := strings.Repeat("=", 72)
	for _, text := range texts {
		fmt.Fprintf(&notices, "\n%s\n%s\n%s\n\n%s\n", rule, strings.Join(sources[text], "\n"), rule, text)
	}

	if *update {
		require.NoError(t, os.WriteFile("NOTICES.txt", []byte(notices.String()), 0o666))
	} else if notices.String() != NoticesInFull {
		t.Error("NOTICES.txt doesn't match the linked modules: run go test ./assets -run Notices -update")
	}
}
