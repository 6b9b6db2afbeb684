package inspector

import (
	"errors"
	"fmt"
	"image"
	"strconv"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"winnow/generator"
	"winnow/studio/look"
	"winnow/studio/look/looktest"
)

func item(key string, boxes int) Item {
	it := Item{Key: key, Answer: key, AnswerPrompt: "short " + key, AnnotationPrompt: "long " + key, ImageSize: image.Pt(400, 300)}
	for i := range boxes {
		it.Annotation.Marks = append(it.Annotation.Marks, generator.Mark{X0: float64(i), Y0: 20.25, X1: 100, Y1: 80})
	}
	return it
}

// start returns an inspector showing item "a", and a log of what it reports.
func start(tb testing.TB) (*Inspector, *[]string) {
	looktest.Start(tb)
	in, log := New([]string{"Wrong answer", "Wrong box"}), new([]string)
	record := func(values ...any) { *log = append(*log, strings.TrimSpace(fmt.Sprintln(values...))) }
	in.OnTags = func(key string, tags []string) { record("tags", key, tags) }
	in.OnNote = func(key, note string) { record("note", key, note) }
	in.OnMarks = func(key string, marks []generator.Mark) { record("marks", key, marks) }
	in.OnVerdict = func(v look.Verdict) { record(v) }
	looktest.Window(tb, in, Width, 690)
	in.SetItem(item("a", 2))
	return in, log
}

func TestTypedTextGoesToItsOwnItem(t *testing.T) {
	in, log := start(t)
	in.FocusTags()
	test.Type(in.notes.tags.Entry, "odd, hard odd")
	in.FocusNote()
	test.Type(in.notes.note.Entry, "too dark")
	in.SetItem(item("a", 2))
	assert.Equal(t, "too dark", in.notes.note.Text, "showing the same item again leaves typing alone")
	in.SetItem(item("b", 2))
	assert.Empty(t, in.notes.note.Text)
	looktest.Type(in.boxes.rows.rows[1].fields[2].Entry, "150")
	in.SetItem(item("c", 0))
	in.Flush()
	assert.Equal(t, []string{"tags a [odd hard]", "note a too dark", "marks b [{ 0 20.25 100 80} { 1 20.25 150 80}]"}, *log)
	assert.False(t, in.boxes.rows.rows[1].fields[2].Focused(), "a hidden field must not keep the keyboard")
}

func TestTextIsReportedOnceAndBeforeAVerdict(t *testing.T) {
	in, log := start(t)
	looktest.Type(in.notes.note.Entry, "loose")
	test.Tap(in.judge.verdicts[look.Rejected])
	in.SetItem(item("a", 2))
	in.Flush()
	assert.Equal(t, []string{"note a loose", "rejected"}, *log)
	assert.Equal(t, "loose", in.notes.note.Text, "a host that has not stored the note yet must not erase it")
}

func TestBadCoordinatesAreRefused(t *testing.T) {
	in, log := start(t)
	right := in.boxes.rows.rows[1].fields[2]
	for _, text := range []string{"", "abc", "1", "401", "-5", "NaN"} {
		looktest.Type(right.Entry, text)
		right.Blur()
		assert.Contains(t, in.boxes.refusal.Text, "x1 must be a number from 2 to 400")
		assert.Equal(t, "100", right.Text)
	}
	rounded := in.boxes.rows.rows[1].fields[1]
	rounded.Focus()
	rounded.Blur()
	assert.Empty(t, *log)
}

func TestRowsFollowTheSelectionAcrossPages(t *testing.T) {
	in, _ := start(t)
	var left []generator.Mark
	in.OnMarks = func(_ string, marks []generator.Mark) { left = marks }
	in.SetItem(item("many", pageSize+1))
	in.SelectBox(pageSize)
	row := in.boxes.rows.rows[0]
	assert.True(t, row.number.Active)
	assert.Equal(t, strconv.Itoa(pageSize+1), row.number.Text)
	test.Tap(row.remove)
	assert.Equal(t, item("", pageSize).Annotation.Marks, left)
	assert.Equal(t, "1", row.number.Text)
}

func TestPromptModeStaysAndIsCopied(t *testing.T) {
	in, _ := start(t)
	test.Tap(in.summary.mode.Buttons[1])
	in.SetItem(item("b", 1))
	test.Tap(in.summary.copy)
	assert.Equal(t, "long b", fyne.CurrentApp().Clipboard().Content())
}

func TestTraceLoadsOnlyWhenOpenAndOnlyForItsItem(t *testing.T) {
	in, _ := start(t)
	posted := make(chan func())
	in.trace.post = func(f func()) { posted <- f }
	show := func(key string, err error) {
		it := item(key, 1)
		it.Trace = func() ([]byte, error) {
			return fmt.Appendf(nil, `{"key": %q, "list": [100000, 200000, 300000, 400000, 500000]}`, key), err
		}
		in.SetItem(it)
	}
	show("b", nil)
	assert.False(t, in.trace.loading)
	in.trace.section.SetOpen(true)
	show("c", nil)
	(<-posted)()
	assert.Empty(t, in.trace.document.text)
	(<-posted)()
	rows := in.trace.document.root.children
	require.Len(t, rows, 2)
	assert.Equal(t, node{name: "key", text: `"c"`}, rows[0])
	assert.Equal(t, node{name: "4", text: "500000"}, rows[1].children[4])

	show("b", nil)
	show("c", nil)
	(<-posted)()
	assert.NotContains(t, in.trace.status.Text, "Loading", "stepping away and back needs no second load")

	show("d", errors.New("the shard is gone"))
	(<-posted)()
	assert.Contains(t, in.trace.status.Text, "the shard is gone")
	assert.Empty(t, in.trace.tree.Objects)
}

func TestLongTextNeverWidensThePanel(t *testing.T) {
	in, _ := start(t)
	long := strings.Repeat("w", 300)
	it := item(long, 1)
	it.Corrected, it.Reason, it.Note, it.Problems = true, long, long, []string{long}
	it.Facts, it.Reviews = generator.Facts{{Name: long, Value: long}}, []Review{{Reviewer: long, Note: long}}
	in.SetItem(it)
	assert.LessOrEqual(t, in.body.MinSize().Width, float32(Width))
	assert.LessOrEqual(t, in.judge.box.MinSize().Width, float32(Width))
}

func BenchmarkSetItem(b *testing.B) {
	in, _ := start(b)
	for i := 0; b.Loop(); i++ {
		it := item(strconv.Itoa(i), 3+i%3)
		it.AnswerPrompt = strings.Repeat("How many icons share the region? ", 15) + it.Key
		for j := range it.Annotation.Marks {
			it.Annotation.Marks[j] = generator.Mark{X0: float64(i % 97), Y0: float64(i % 89), X1: float64(100 + i%83), Y1: float64(100 + i%79)}
		}
		for j := range 16 {
			it.Facts = append(it.Facts, generator.Fact{Name: "fact", Value: strconv.Itoa((i + j) % 7)})
		}
		in.SetItem(it)
	}
}
