package clock

import "winnow/generator"

func (s *Row) Objects() []generator.Object { return nil }
