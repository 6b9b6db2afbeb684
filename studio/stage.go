package studio

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"

	"winnow/generator"
	"winnow/studio/canvas"
	"winnow/studio/look"
	"winnow/studio/modal"
	"winnow/studio/session"
)

// The positions of the mode switch.
const (
	boxesMode = iota
	scenesMode
	solveMode
)

// stage is the picture with its overlays, and the tools below it.
type stage struct {
	box  *fyne.Container
	desk *desk
	view *canvas.View

	modes      *look.Segmented
	scene      *sceneMode
	draw, hide *look.Button
	zoom       *look.Text

	// What the view was last given.
	key     string
	picture *image.RGBA
	model   string
	working bool
	live    bool
	boxes   generator.Annotation
	giving  bool // the view is being given content, so that its loss of selection is not the user's
}

func newStage(d *desk) *stage {
	g := &stage{desk: d, view: canvas.New(), zoom: look.Caption("")}
	g.zoom.Align = fyne.TextAlignCenter
	g.draw = look.IconButton(look.IconDrawBox, "Draw a box (D, or drag with Shift)", g.toggleDraw)
	g.hide = look.IconButton(look.IconOverlay, "Hide the boxes (H)", g.toggleOverlays)
	g.view.OnEdit = g.edited
	g.scene = &sceneMode{desk: d}
	g.view.OnDrag, g.view.OnDelete = g.scene.dragged, g.scene.remove
	g.view.OnSelect = func(index int) {
		if g.live && !g.giving {
			g.scene.choose(index)
		}
		d.update()
	}
	g.modes = look.NewSegmented([]string{"Boxes", "Scene", "Solve"}, g.setMode)
	g.modes.Buttons[solveMode].Tip = "Answer before you see the truth (V)"
	g.modes.Buttons[boxesMode].Tip = "Correct the boxes; the picture stays"
	g.modes.Buttons[scenesMode].Tip = "Move the things themselves; the answer follows (S)"
	g.view.OnDrawMode = func(on bool) {
		if !on && d.solver.working() { // there, every drag on the bare picture draws
			g.view.SetDrawMode(true)
		}
		d.update()
	}
	g.view.OnZoom = func(zoom float64) { g.zoom.SetText(fmt.Sprintf("%.0f%%", 100*zoom)) }
	tools := look.Panel(look.Surface, look.Pad(8, 4, look.Row(2,
		g.modes, g.draw, g.hide, look.Grow(),
		look.IconButton(look.IconZoomOut, "Zoom out (−)", g.view.ZoomOut), look.Width(42, g.zoom),
		look.IconButton(look.IconZoomIn, "Zoom in (+)", g.view.ZoomIn),
		look.IconButton(look.IconActualSize, "Actual size (Z)", g.view.ActualSize),
		look.IconButton(look.IconFit, "Fit (0)", g.view.Fit))))
	g.box = look.Frame(nil, tools, nil, nil, look.Frame(nil, d.browser.strip, nil, nil, g.view))
	return g
}

func (g *stage) toggleDraw() {
	g.desk.centre.setLayout(itemLayout)
	g.view.SetDrawMode(!g.view.DrawMode())
	g.desk.update()
}

func (g *stage) toggleOverlays() {
	g.view.SetOverlaysHidden(!g.view.OverlaysHidden())
	g.desk.update()
}

// toggleMode switches between a mode and Boxes.
func (g *stage) toggleMode(mode int) {
	if g.modes.Selected() == mode {
		mode = boxesMode
	}
	g.setMode(mode)
}

func (g *stage) setMode(mode int) {
	g.modes.SetSelected(mode)
	g.view.SetDrawMode(false)
	g.picture = nil
	g.desk.centre.setLayout(itemLayout)
}

func (g *stage) inScene() bool { return g.modes.Selected() == scenesMode && g.desk.editable() }

func (g *stage) canDraw() bool {
	return g.desk.hasItem() && !g.inScene() && (!g.desk.blind() || g.desk.solver.working())
}

func (g *stage) update() {
	shown, err := g.desk.session.Shown()
	shown = cmp.Or(g.desk.session.Previewed(), shown)
	g.modes.Buttons[scenesMode].SetEnabled(shown == nil || shown.Instance != nil)
	g.draw.SetEnabled(g.canDraw())
	g.draw.SetActive(g.view.DrawMode())
	g.hide.SetActive(g.view.OverlaysHidden())
	if shown == nil {
		g.key, g.picture = "", nil
		g.view.SetMessage(g.desk.emptyState(err))
		return
	}
	boxes, live, working := shown.Boxes(), g.inScene(), g.desk.solver.working()
	if g.key == shown.Item.Key && g.picture == shown.Image && g.boxes.Equal(boxes) && g.live == live && g.working == working && g.model == g.desk.model {
		return
	}
	g.working, g.model = working, g.desk.model
	g.key, g.picture, g.boxes, g.live = shown.Item.Key, shown.Image, boxes, live
	if g.desk.blind() {
		g.view.SetContent(g.desk.solver.content(shown))
		g.view.SetDrawMode(working)
		return
	}
	if !live {
		content := boxesContent(shown)
		if result, ok := g.desk.result(shown.Item); ok && result.Annotation != nil {
			content.Guesses = labelled(*result.Annotation)
		}
		g.view.SetContent(content)
		return
	}
	content := g.scene.content(shown)
	if content.Key != g.scene.key {
		g.scene.key, g.scene.selected = content.Key, ""
	}
	g.giving = true
	g.view.SetDrawMode(false)
	g.view.SetContent(content)
	g.view.Select(indexOf(g.scene.objects, g.scene.selected))
	g.giving = false
}

// boxesContent shows the boxes in force, the generated ones that a correction has changed, and what makes an item invalid.
func boxesContent(shown *session.Shown) canvas.Content {
	content, boxes := canvas.Content{Key: shown.Item.Key, Image: shown.Image, Figure: figureOf(shown)}, shown.Boxes()
	content.Boxes = labelled(boxes)
	for _, mark := range shown.Annotation.Marks {
		if !slices.Contains(boxes.Marks, mark) {
			content.Ghosts = append(content.Ghosts, canvas.Overlay{Box: boxOf(mark)})
		}
	}
	if in := shown.Instance; in != nil && in.Fault != nil {
		for _, object := range in.Scene.Objects() {
			if slices.Contains(in.Fault.Culprits, object.ID) && !object.Box.Empty() {
				content.Ghosts = append(content.Ghosts, canvas.Overlay{Box: boxOf(generator.BoxMark(object.Box)), Alert: true})
			}
		}
	}
	return content
}

// emptyState explains why there is no item to show.
func (d *desk) emptyState(err error) (icon look.Icon, title, detail string) {
	s := d.session
	searching, note := s.Searching()
	list, listErr := s.List()
	switch source := s.Source(); {
	case err != nil:
		return look.IconWarning, "This item can't be shown", modal.Sentence(err)
	case s.Listing() || list.Len() > 0:
		return look.IconItem, "Loading…", ""
	case searching:
		return look.IconSearch, "Searching…", "Seeds that pass the filter appear as they are found."
	case listErr != nil:
		return look.IconFilter, "The filter has a mistake", "Mend it above, or choose All."
	case source.IsTask():
		return look.IconFilter, "Nothing matches", note
	case source.Filter != "":
		return look.IconFilter, "Nothing matches", "No item of " + session.Title(source.Collection) + " passes this filter."
	default:
		return look.IconCollection, "Nothing here yet",
			"Pick a task, then approve, reject or bookmark its items: they are collected here. Or build a subset from the Collection menu."
	}
}

func figureOf(shown *session.Shown) canvas.Figure {
	switch shown.Annotation.Type.Figure() {
	case generator.Point:
		return canvas.Points
	case generator.Segment:
		return canvas.Segments
	default:
		return canvas.Boxes
	}
}

func boxOf(m generator.Mark) canvas.Box { return canvas.Box{X0: m.X0, Y0: m.Y0, X1: m.X1, Y1: m.Y1} }

func overlaysOf(marks []generator.Mark) []canvas.Overlay {
	overlays := make([]canvas.Overlay, len(marks))
	for i, mark := range marks {
		overlays[i].Box = boxOf(mark)
	}
	return overlays
}

// labelled gives each mark its key or its number, unless it stands alone.
func labelled(a generator.Annotation) []canvas.Overlay {
	overlays := overlaysOf(a.Marks)
	if a.Type.Grouping() != generator.Single || len(a.Marks) != 1 {
		for i, mark := range a.Marks {
			overlays[i].Label = cmp.Or(mark.Key, strconv.Itoa(i+1))
		}
	}
	return overlays
}

// edited stores a gesture's result.
func (g *stage) edited(edit canvas.Edit) {
	if g.desk.blind() {
		g.desk.solver.edited(edit)
		return
	}
	marks := slices.Clone(g.boxes.Marks)
	switch edit.Action {
	case canvas.Deleted:
		marks = slices.Delete(marks, edit.Index, edit.Index+1)
	case canvas.Drawn:
		marks = append(marks, generator.Mark{Key: g.boxes.NextKey()})
	default:
	}
	for i, box := range edit.Boxes {
		marks[i].X0, marks[i].Y0, marks[i].X1, marks[i].Y1 = box.X0, box.Y0, box.X1, box.Y1
	}
	g.picture = nil // the view has changed by itself, so it must be told the outcome even if that is no change
	g.desk.report(g.desk.session.Correct(edit.Key, marks))
	g.desk.update()
}
