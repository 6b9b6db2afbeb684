package look

import "fyne.io/fyne/v2"

// Stepper is a number that can be typed, or stepped by its buttons and the Up and Down keys.
type Stepper struct {
	// Box is the object to place.
	Box        *fyne.Container
	Entry      *Entry
	Less, More *Button
}

// NewStepper returns a stepper that reports steps of 1 and -1, and leaves its text to the caller.
func NewStepper(step func(by int)) *Stepper {
	s := &Stepper{
		Entry: NewNumberEntry(),
		Less:  SmallButton("", IconMinus, "", func() { step(-1) }),
		More:  SmallButton("", IconPlus, "", func() { step(1) }),
	}
	s.Entry.OnStep = step
	s.Box = Groove(Pad(2, 0, Row(2, s.Less, Grow(s.Entry), s.More)))
	return s
}

// Limit disables the steps that would take n out of its bounds.
func (s *Stepper) Limit(n, low, high int) {
	s.Less.SetEnabled(n > low)
	s.More.SetEnabled(n < high)
}
