package canvas

// Drag is a gesture on an object of live content, so far. The view leaves it to the host to move anything.
type Drag struct {
	Key   string
	Index int
	// From and To are the pointer at the press and now, within the image.
	From, To Point
	// Box is the overlay as it was at the press, moved or resized by the gesture.
	Box Box
	// The last report of a gesture is either Done or Cancelled.
	Done, Cancelled bool
}

// drag describes the gesture, if it is a drag of a live object.
func (g *gesture) drag() (Drag, bool) {
	if g == nil || !g.live || !g.moving || g.panning {
		return Drag{}, false
	}
	return Drag{Key: g.key, Index: g.index, From: g.anchor, To: g.to, Box: g.box}, true
}

func (v *View) reportDrag(d Drag) {
	if v.OnDrag != nil {
		v.OnDrag(d)
	}
}

// drop abandons any gesture.
func (v *View) drop() {
	g := v.gesture
	v.gesture = nil
	v.reportCancelled(g)
}

func (v *View) reportCancelled(g *gesture) {
	if d, ok := g.drag(); ok {
		d.Cancelled = true
		v.reportDrag(d)
	}
}

// nudgeObject reports a finished drag from the middle of the selected object.
func (v *View) nudgeObject(by Point) {
	box := v.content.Boxes[v.selected].Box
	from := box.handle(grip{})
	v.reportDrag(Drag{
		Key: v.content.Key, Index: v.selected, From: from, To: v.inImage(Point{from.X + by.X, from.Y + by.Y}),
		Box: box.dragged(grip{}, by, v.port.image), Done: true,
	})
}

func (v *View) inImage(p Point) Point {
	return Point{clamp(p.X, 0, v.port.image.X-1), clamp(p.Y, 0, v.port.image.Y-1)}
}

// handles leaves an object only its corners, since more would bury a small one.
func (v *View) handles() []grip {
	switch {
	case v.content.Figure == Points:
		return nil
	case v.content.Figure == Segments:
		return []grip{end, start}
	case v.content.Live:
		return handles[:4]
	}
	return handles[:]
}

func (v *View) drawable() bool { return v.editable() && !v.content.Live }

func (v *View) movable(index int) bool {
	return v.editable() && index != None && !v.content.Boxes[index].Fixed
}

func (v *View) resizable(index int) bool {
	return v.movable(index) && (!v.content.Live || v.content.Boxes[index].Resizable)
}
