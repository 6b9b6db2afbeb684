package path

import "winnow/generator"

func (s *scene) Objects() []generator.Object { return nil }
