//go:build linux

package app_test

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"winnow/generator"
	"winnow/tasks"
)

// program is the command line that starts the built binary.
type program []string

func builtProgram(b *testing.B) program {
	path := os.Getenv("WINNOW_BENCH_BINARY")
	if path == "" {
		b.Skip("'make bench' builds the binary that this times")
	}
	return program{path}
}

// onOneCore pins the program to the first core that this process may use.
func (p program) onOneCore(b *testing.B) program {
	status, err := os.ReadFile("/proc/self/status")
	require.NoError(b, err)
	_, allowed, _ := strings.Cut(string(status), "Cpus_allowed_list:")
	var core int
	_, err = fmt.Sscanf(strings.TrimSpace(allowed), "%d", &core)
	require.NoError(b, err)
	return append(program{"taskset", "--cpu-list", fmt.Sprint(core)}, p...)
}

// cost is what whole processes took to handle some items.
type cost struct {
	items          int
	elapsed        time.Duration
	peakMB         float64
	pngs, pngBytes int64
}

func (c cost) plus(d cost) cost {
	return cost{c.items + d.items, c.elapsed + d.elapsed, max(c.peakMB, d.peakMB), c.pngs + d.pngs, c.pngBytes + d.pngBytes}
}

func (c cost) msPerItem() float64 { return c.elapsed.Seconds() * 1000 / float64(c.items) }

func (c cost) pngKB() float64 { return float64(c.pngBytes) / 1000 / float64(c.pngs) }

func (c cost) report(b *testing.B) {
	b.ReportMetric(float64(c.elapsed)/float64(b.N), "ns/op")
	b.ReportMetric(c.msPerItem(), "ms/item")
	b.ReportMetric(c.peakMB, "peak-MB")
	if c.pngs > 0 {
		b.ReportMetric(c.pngKB(), "PNG-kB")
	}
}

// in runs a command in a folder. Linux starts a child's peak memory at its parent's, so these benchmarks hold little themselves.
func (p program) in(b *testing.B, dir, line string) cost {
	command := exec.CommandContext(b.Context(), p[0], slices.Concat(p[1:], strings.Fields(line))...)
	command.Dir = dir
	start := time.Now()
	output, err := command.CombinedOutput()
	elapsed := time.Since(start)
	// A few random items are often skewed, and an audit that says so has done its work.
	if !strings.HasPrefix(line, "audit ") || command.ProcessState.ExitCode() != 1 {
		require.NoError(b, err, "%s\n%s", command, output)
	}
	return cost{elapsed: elapsed, peakMB: float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) * 1024 / 1e6}
}

// once runs a command in an empty folder, weighs the PNGs that it wrote, and frees the disk.
func (p program) once(b *testing.B, items int, line string) cost {
	dir := b.TempDir()
	c := p.in(b, dir, line)
	c.items = items
	require.NoError(b, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".png" {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			c.pngs, c.pngBytes = c.pngs+1, c.pngBytes+info.Size()
		}
		return err
	}))
	require.NoError(b, os.RemoveAll(dir))
	return c
}

// repeat is the body of a benchmark of one command, whose line is made anew each time.
func (p program) repeat(b *testing.B, items int, line func() string) {
	var total cost
	for b.Loop() {
		total = total.plus(p.once(b, items, line()))
	}
	total.report(b)
}

func coreTasks(b *testing.B) []*generator.Task {
	core, err := tasks.Catalogue().Select([]string{"core"})
	require.NoError(b, err)
	return core
}

func freshSeeds(count int) string {
	first := generator.RandomSeed()
	return fmt.Sprintf("--seeds %d-%d", first, first+int64(count)-1)
}

// generateLine makes count items of each task in the selection, with default settings.
func generateLine(selection string, count int) string {
	return fmt.Sprintf("generate %s %s --out out", selection, freshSeeds(count))
}

func freshPreset() string { return generator.Presets[rand.IntN(len(generator.Presets))] }

// freshSettings draws a preset, and fixes about half of the choices, as far as the task takes them together.
func freshSettings(task *generator.Task) string {
	preset := freshPreset()
	var settings []string
	for _, param := range task.Params {
		if len(param.Choices) == 0 || rand.IntN(2) == 0 {
			continue
		}
		more := append(slices.Clone(settings), param.Name+"="+param.Choices[rand.IntN(len(param.Choices))])
		if _, err := task.Configure(preset, more); err == nil {
			settings = more
		}
	}
	return strings.Join(append([]string{" --preset " + preset}, settings...), " --set ")
}
