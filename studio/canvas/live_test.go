package canvas

import (
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func liveItem(key string) Content {
	c := item(key)
	c.Live, c.Boxes[1].Fixed = true, true
	return c
}

func newLiveRig(t *testing.T) (*rig, *[]Drag) {
	r, drags := newRig(t), new([]Drag)
	r.OnDrag = func(d Drag) { *drags = append(*drags, d) }
	r.SetContent(liveItem("a"))
	return r, drags
}

func TestALiveDragGoesOnThroughNewFrames(t *testing.T) {
	r, drags := newLiveRig(t)
	r.press(Point{150, 130}, fyne.KeyModifierShift)
	r.move(Point{160, 130})
	frame := liveItem("a")
	frame.Boxes[0].Box = (*drags)[0].Box
	r.SetContent(frame)
	r.move(Point{170, -20})
	r.release()
	require.Len(t, *drags, 3)
	assert.Equal(t, Drag{Key: "a", From: Point{150, 130}, To: Point{170, 0}, Box: Box{120, 0, 220, 60}, Done: true}, (*drags)[2])
	assert.Equal(t, frame.Boxes, r.content.Boxes)
	assert.Equal(t, 0, r.Selected())
	assert.Empty(t, r.edits)
}

func TestADroppedLiveDragIsCancelledOnce(t *testing.T) {
	for name, drop := range map[string]func(*rig){
		"escape":       func(r *rig) { r.Escape() },
		"another item": func(r *rig) { r.SetContent(liveItem("b")) },
		"box mode":     func(r *rig) { r.SetContent(item("a")) },
		"no overlays":  func(r *rig) { r.SetOverlaysHidden(true) },
		"deletion":     func(r *rig) { r.DeleteSelected() },
	} {
		r, drags := newLiveRig(t)
		r.press(Point{150, 130}, 0)
		r.move(Point{160, 130})
		drop(r)
		r.move(Point{170, 130})
		r.release()
		require.Len(t, *drags, 2, name)
		assert.Equal(t, Drag{Key: "a", From: Point{150, 130}, To: Point{160, 130}, Box: Box{110, 100, 210, 160}, Cancelled: true}, (*drags)[1], name)
	}
}

func TestOnlyResizableObjectsHaveHandles(t *testing.T) {
	for resizable, want := range map[bool]Box{false: {110, 110, 210, 170}, true: {100, 100, 210, 170}} {
		r, drags := newLiveRig(t)
		c := liveItem("a")
		c.Boxes[0].Resizable = resizable
		r.SetContent(c)
		r.Select(0)
		r.drag(Point{200, 160}, Point{210, 170})
		assert.Equal(t, want, (*drags)[1].Box)
	}
}

func TestKeysOnlyAskInLiveContent(t *testing.T) {
	r, drags := newLiveRig(t)
	deleted := None
	r.OnDelete = func(index int) { deleted = index }
	r.drag(Point{270, 220}, Point{280, 220})
	assert.True(t, r.port.fitted, "a drag of what is fixed leaves the picture in place")
	assert.False(t, r.Nudge(1, 0))
	assert.True(t, r.DeleteSelected())
	assert.Equal(t, 1, deleted)
	r.Select(0)
	assert.True(t, r.Nudge(0, 10))
	assert.Equal(t, []Drag{{Key: "a", From: Point{150, 130}, To: Point{150, 140}, Box: Box{100, 110, 200, 170}, Done: true}}, *drags)
	assert.Equal(t, liveItem("a").Boxes, r.content.Boxes)
}
