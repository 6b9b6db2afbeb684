package generator

import (
	"fmt"
	"slices"
	"strings"

	"winnow/generator/geom"
)

// AnnotationType is one of TRACE's twelve annotation types: a figure, and how figures are grouped.
type AnnotationType string

// The annotation types.
const (
	BBox          AnnotationType = "bbox"
	BBoxSet       AnnotationType = "bbox_set"
	BBoxSequence  AnnotationType = "bbox_sequence"
	BBoxMap       AnnotationType = "bbox_map"
	BBoxSetMap    AnnotationType = "bbox_set_map"
	Point         AnnotationType = "point"
	PointSet      AnnotationType = "point_set"
	PointSequence AnnotationType = "point_sequence"
	PointMap      AnnotationType = "point_map"
	PointSetMap   AnnotationType = "point_set_map"
	Segment       AnnotationType = "segment"
	SegmentSet    AnnotationType = "segment_set"
)

// AnnotationTypes lists every annotation type.
var AnnotationTypes = []AnnotationType{
	BBox, BBoxSet, BBoxSequence, BBoxMap, BBoxSetMap, Point, PointSet, PointSequence, PointMap, PointSetMap, Segment, SegmentSet,
}

// Grouping says how an annotation holds its figures.
type Grouping string

// The groupings.
const (
	Single   Grouping = ""
	Set      Grouping = "set"
	Sequence Grouping = "sequence"
	Map      Grouping = "map"
	SetMap   Grouping = "set_map"
)

// Figure returns the type of one figure: BBox, Point or Segment.
func (t AnnotationType) Figure() AnnotationType {
	figure, _, _ := strings.Cut(string(t), "_")
	return AnnotationType(figure)
}

// Grouping returns how the type holds its figures.
func (t AnnotationType) Grouping() Grouping {
	_, grouping, _ := strings.Cut(string(t), "_")
	return Grouping(grouping)
}

// Mark is one figure, in pixels: the corners of a box, the ends of a segment, or a point twice.
type Mark struct {
	// Key is the mark's name in a map type.
	Key            string
	X0, Y0, X1, Y1 float64
}

// BoxMark returns the mark of a box.
func BoxMark(b geom.Box) Mark {
	return Mark{X0: float64(b.X0), Y0: float64(b.Y0), X1: float64(b.X1), Y1: float64(b.Y1)}
}

// IoU returns the intersection of two boxes over their union.
func (m Mark) IoU(other Mark) float64 {
	w := min(m.X1, other.X1) - max(m.X0, other.X0)
	h := min(m.Y1, other.Y1) - max(m.Y0, other.Y0)
	if w <= 0 || h <= 0 {
		return 0
	}
	return w * h / ((m.X1-m.X0)*(m.Y1-m.Y0) + (other.X1-other.X0)*(other.Y1-other.Y0) - w*h)
}

// Annotation marks the evidence for an answer. In JSON it is {type, value}.
//
// While someone corrects it, it may hold more or fewer marks than its type allows. Check says so, and JSON then holds
// a list in the place of the single figure, so that the state can be stored.
type Annotation struct {
	Type  AnnotationType
	Marks []Mark
	// EmptyKeys are the names in a map type that have no mark.
	EmptyKeys []string
}

// annotate gives the witnesses' boxes, those of a map in the order of their keys, which is how JSON returns them.
func annotate(t AnnotationType, witnesses []Witness) Annotation {
	a := Annotation{Type: t}
	for _, witness := range witnesses {
		mark := BoxMark(witness.Box)
		mark.Key = witness.Key
		a.Marks = append(a.Marks, mark)
	}
	a.Marks = sortedByKey(a.Marks)
	return a
}

func sortedByKey(marks []Mark) []Mark {
	return slices.SortedStableFunc(slices.Values(marks), func(a, b Mark) int { return strings.Compare(a.Key, b.Key) })
}

// WithMarks returns the annotation with other marks. A name of a map type stays when its last mark goes.
func (a Annotation) WithMarks(marks []Mark) Annotation {
	changed := Annotation{Type: a.Type, Marks: sortedByKey(marks)}
	for _, key := range a.Keys() {
		if !slices.ContainsFunc(marks, func(m Mark) bool { return m.Key == key }) {
			changed.EmptyKeys = append(changed.EmptyKeys, key)
		}
	}
	return changed
}

// Keys lists the names of a map type in order, and is empty for other types.
func (a Annotation) Keys() []string {
	if g := a.Type.Grouping(); g != Map && g != SetMap {
		return nil
	}
	keys := append(namesOf(a.Marks, func(m Mark) string { return m.Key }), a.EmptyKeys...)
	slices.Sort(keys)
	return slices.Compact(keys)
}

// Under returns the marks that have a name.
func (a Annotation) Under(key string) []Mark {
	return slices.DeleteFunc(slices.Clone(a.Marks), func(m Mark) bool { return m.Key != key })
}

// Equal reports whether both have the same type and the same marks in the same order.
func (a Annotation) Equal(other Annotation) bool {
	return a.Type == other.Type && slices.Equal(a.Marks, other.Marks) && slices.Equal(a.EmptyKeys, other.EmptyKeys)
}

// Check refuses an annotation that has too many or too few marks for its type.
func (a Annotation) Check() error {
	if a.Type.Grouping() == Single && len(a.Marks) != 1 {
		return fmt.Errorf("the item needs exactly one %s, and has %d", a.Type.Noun(), len(a.Marks))
	}
	if a.Type.Grouping() == Map {
		for _, key := range a.Keys() {
			if n := len(a.Under(key)); n != 1 {
				return fmt.Errorf("%q needs exactly one %s, and has %d", key, a.Type.Noun(), n)
			}
		}
	}
	return nil
}

// Noun is the plain word for one figure of the type.
func (t AnnotationType) Noun() string {
	if t.Figure() == BBox {
		return "box"
	}
	return string(t.Figure())
}

// NextKey is the name that a further mark should take: the first that has none, or else the last.
func (a Annotation) NextKey() string {
	if len(a.EmptyKeys) > 0 {
		return a.EmptyKeys[0]
	}
	if len(a.Marks) > 0 {
		return a.Marks[len(a.Marks)-1].Key
	}
	return ""
}
