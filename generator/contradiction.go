package generator

import (
	"fmt"
	"slices"
	"strconv"
)

// Contradiction says why an annotation can't go with an answer of this task, or returns nil.
func (t *Task) Contradiction(answer Answer, a Annotation) error {
	if a.Type != t.AnnotationType {
		return fmt.Errorf("the annotation has the type %s, and the task needs %s", a.Type, t.AnnotationType)
	}
	if t.Counts && strconv.Itoa(len(a.Marks)) != answer.Value {
		return fmt.Errorf("the answer is %s, but the number of boxes is %d", answer.Value, len(a.Marks))
	}
	return a.Check()
}

// Contradiction says why a corrected annotation can't go with this item, or returns nil. Beyond what the task can tell,
// it finds boxes that are empty or off the image, that lie on a wrong candidate, or that mark one object twice.
func (p *Placed) Contradiction(a Annotation) error {
	if p.Fault != nil {
		return p.Fault
	}
	if err := p.Task.Contradiction(p.Answer, a); err != nil {
		return err
	}
	// Above this overlap a box can't be taken for anything but the candidate.
	const sameObject = 0.5
	candidates, witnesses := p.Scene.Candidates(), p.solution.Boxes()
	marked := make([]bool, len(candidates))
	for n, m := range a.Marks {
		if m.X0 < 0 || m.Y0 < 0 || m.X1 <= m.X0 || m.Y1 <= m.Y0 || m.X1 > float64(p.Size.W) || m.Y1 > float64(p.Size.H) {
			return fmt.Errorf("box %d is empty or leaves the image", n+1)
		}
		for i, candidate := range candidates {
			switch {
			case m.IoU(BoxMark(candidate)) <= sameObject:
			case !slices.Contains(witnesses, candidate):
				return fmt.Errorf("box %d lies on something that does not give the answer %s", n+1, p.Answer.Value)
			case marked[i]:
				return fmt.Errorf("box %d marks the same thing as another box", n+1)
			default:
				marked[i] = true
			}
		}
	}
	return nil
}
