package studio

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/require"
)

// patience is how long a test waits for the window, on a machine that may be busy with other tests.
const patience = 60 * time.Second

// desktopSession is a virtual screen with a home folder of its own.
type desktopSession struct {
	t    testing.TB
	home string
	env  []string
}

func newDesktop(t testing.TB, scale int) *desktopSession {
	if testing.Short() {
		t.Skip("drives a real window")
	}
	server := exec.CommandContext(t.Context(), "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset",
		"-screen", "0", fmt.Sprintf("%dx%dx24", 1280*scale, 720*scale))
	output, err := server.StdoutPipe()
	require.NoError(t, err)
	server.Cancel = func() error { return server.Process.Signal(os.Interrupt) }
	require.NoError(t, server.Start(), "'make test' installs Xvfb")
	t.Cleanup(func() { _ = server.Wait() })
	number, err := bufio.NewReader(output).ReadString('\n')
	require.NoError(t, err)
	home := t.TempDir()
	return &desktopSession{t, home, append(os.Environ(),
		"DISPLAY=:"+strings.TrimSpace(number), "HOME="+home, "LANG=en_US.UTF-8", "LC_ALL=", "FYNE_SCALE="+strconv.Itoa(scale),
		"XDG_DATA_HOME="+filepath.Join(home, "data"), "XDG_CONFIG_HOME="+filepath.Join(home, "config"))}
}

// window is a running studio.
type window struct {
	*desktopSession
	process *exec.Cmd
	probes  io.Writer
	screens *bufio.Reader
	log     bytes.Buffer
	id      string
}

// launch starts the studio on a workspace, or with "" as a user does who gives none.
func (d *desktopSession) launch(workspace string) *window {
	w := d.spawn(workspace)
	w.until("the window is drawn", func(s screen) bool { return len(s.Labels) > 0 })
	w.id = w.xdotool("search", "--sync", "--onlyvisible", "--pid", strconv.Itoa(w.process.Process.Pid))
	w.xdotool("windowmove", w.id, "0", "0", "windowfocus", "--sync", w.id)
	return w
}

// spawn is launch without waiting for the window.
func (d *desktopSession) spawn(workspace string) *window {
	self, err := os.Executable()
	require.NoError(d.t, err)
	w := &window{desktopSession: d, process: exec.CommandContext(d.t.Context(), self)}
	w.process.Env, w.process.Dir, w.process.Stderr = append(slices.Clone(d.env), childVariable+"="+workspace), d.home, &w.log
	w.probes, err = w.process.StdinPipe()
	require.NoError(d.t, err)
	output, err := w.process.StdoutPipe()
	require.NoError(d.t, err)
	w.screens = bufio.NewReader(output)
	require.NoError(d.t, w.process.Start())
	d.t.Cleanup(func() {
		if _ = w.process.Wait(); d.t.Failed() {
			d.t.Log(w.log.String())
		}
	})
	return w
}

func (w *window) xdotool(args ...string) string {
	command := exec.CommandContext(w.t.Context(), "xdotool", args...)
	command.Env = w.env
	output, err := command.CombinedOutput()
	require.NoError(w.t, err, "xdotool %v: %s", args, output)
	return strings.TrimSpace(string(output))
}

func (w *window) look() screen {
	// A window that hangs is made to print where.
	watchdog := time.AfterFunc(patience, func() { _ = w.process.Process.Signal(syscall.SIGQUIT) })
	defer watchdog.Stop()
	_, err := fmt.Fprintln(w.probes)
	require.NoError(w.t, err)
	line, err := w.screens.ReadBytes('\n')
	require.NoError(w.t, err, "the window has gone")
	var s screen
	require.NoError(w.t, json.Unmarshal(line, &s))
	return s
}

// until waits for a screen.
func (w *window) until(what string, holds func(screen) bool) screen {
	w.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		s := w.look()
		if holds(s) {
			return s
		}
		if time.Now().After(deadline) {
			require.FailNow(w.t, "never saw that "+what, "it says: %s\nfields: %v", s.words(), s.Fields)
		}
	}
}

// settle waits until an item is on show, saved, and has been there long enough to be judged.
func (w *window) settle(what string, holds func(screen) bool) screen {
	w.t.Helper()
	s := w.until(what, func(s screen) bool { return s.Settled && !s.Saving && !s.Covered && holds(s) })
	time.Sleep(60 * time.Millisecond)
	return s
}

func (w *window) atSeed(seed int64) screen {
	w.t.Helper()
	return w.settle(fmt.Sprint("seed ", seed, " is on show"), func(s screen) bool { return s.Item.Recipe.Seed == seed })
}

func (w *window) hasStatus(status string) screen {
	w.t.Helper()
	return w.settle("the item is "+status, func(s screen) bool { return s.Status == status })
}

// see waits for a text to be part of what the window says, however its lines are broken.
func (w *window) see(text string) {
	w.t.Helper()
	w.until("it says "+text, func(s screen) bool { return strings.Contains(s.words(), text) })
}

func (s screen) words() string {
	var words []string
	for _, label := range s.Labels {
		words = append(words, strings.Fields(label.Text)...)
	}
	return strings.Join(words, " ")
}

// find waits for the last label with exactly this text.
func (w *window) find(text string) (found spot, s screen) {
	w.t.Helper()
	s = w.until("there is a "+text, func(s screen) bool {
		for _, label := range s.Labels {
			if label.Text == text {
				found = label
			}
		}
		return found.Text == text
	})
	return found, s
}

// frames lets the window take the input so far, as it would between a person's movements.
func (w *window) frames() {
	for range 3 {
		time.Sleep(20 * time.Millisecond)
		w.look()
	}
}

func (w *window) moveTo(at fyne.Position) {
	w.xdotool("mousemove", "--window", w.id, fmt.Sprintf("%.0f", at.X), fmt.Sprintf("%.0f", at.Y))
	w.frames()
}

func (w *window) clickAt(at fyne.Position) {
	w.moveTo(at)
	w.xdotool("click", "1")
	w.frames()
}

func (w *window) click(text string) {
	w.t.Helper()
	label, _ := w.find(text)
	w.clickAt(label.At)
}

// clickFirst is click for a text that the window shows again further on.
func (w *window) clickFirst(text string) {
	w.t.Helper()
	_, s := w.find(text)
	w.clickAt(s.Labels[slices.IndexFunc(s.Labels, func(l spot) bool { return l.Text == text })].At)
}

// fill replaces the text of the first field beside or below a label.
func (w *window) fill(text, value string) {
	w.t.Helper()
	label, s := w.find(text)
	i := slices.IndexFunc(s.Fields, func(f spot) bool { return f.At.Y > label.At.Y-8 && f.At.X > label.Left && f.Left < label.Left+200 })
	require.GreaterOrEqual(w.t, i, 0, "no field follows %s", text)
	w.clickAt(s.Fields[i].At)
	w.key("ctrl+a")
	w.write(value)
}

// write types into the field that has the keyboard.
func (w *window) write(text string) {
	w.t.Helper()
	w.until("a field has the keyboard", func(s screen) bool { return slices.ContainsFunc(s.Fields, func(f spot) bool { return f.Focused }) })
	w.xdotool("type", "--", text)
	w.until("the field holds "+text, func(s screen) bool {
		return slices.ContainsFunc(s.Fields, func(f spot) bool { return f.Focused && f.Text == text })
	})
}

func (w *window) key(names ...string) {
	for _, name := range names {
		w.xdotool("key", name)
		w.frames()
	}
}

// drag moves the pointer between two points of the image with the button down.
func (w *window) drag(x0, y0, x1, y1 float64) {
	w.hold(x0, y0, x1, y1)
	w.release()
}

func (w *window) hold(x0, y0, x1, y1 float64) {
	s := w.look()
	at := func(x, y float64) fyne.Position {
		return s.Origin.AddXY(float32(x)*(s.Corner.X-s.Origin.X)/1000, float32(y)*(s.Corner.Y-s.Origin.Y)/1000)
	}
	w.moveTo(at(x0, y0))
	w.xdotool("mousedown", "1")
	w.frames()
	w.moveTo(at((x0+x1)/2, (y0+y1)/2))
	w.moveTo(at(x1, y1))
}

func (w *window) release() {
	w.xdotool("mouseup", "1")
	w.frames()
}

func (w *window) giveName() {
	w.see("Who is reviewing?")
	w.write("reviewer-a")
	w.key("Return")
}

// export writes the collection in view through the dialog, and waits for its report.
func (w *window) export(format, name, report string, clicks ...string) {
	w.t.Helper()
	w.key("ctrl+e")
	w.click("trace")
	for _, label := range append([]string{format}, clicks...) {
		w.click(label)
	}
	w.fill("Name", name)
	w.see("to export.")
	w.key("Return")
	w.see(report)
	w.key("Escape")
	w.until("the dialogs are closed", func(s screen) bool { return !s.Covered })
}

func (w *window) quit() {
	w.xdotool("key", "ctrl+q")
	watchdog := time.AfterFunc(patience, func() { _ = w.process.Process.Signal(syscall.SIGQUIT) })
	defer watchdog.Stop()
	require.NoError(w.t, w.process.Wait())
	require.NotContains(w.t, w.log.String(), "Error in Fyne call thread")
}
