package icons

func food() []*Shape {
	return []*Shape{
		shape("apple",
			line(path("M50 32 Q50 14 42 4")),
			light(path("M51 20 Q54 -2 78 2 Q74 22 51 20")),
			body(path("M50 31 C72 16 94 30 93 56 C92 82 76 102 62 100 Q55 99 50 96").mirrored())),
		shape("pear",
			line(path("M50 18 Q50 6 58 -2")),
			body(path("M50 15 C68 15 66 34 72 46 C78 56 85 62 85 74 C85 94 66 101 50 101").mirrored())),
		shape("banana",
			body(path("M78 2 90 4 88 18 C112 62 66 112 6 84 L2 72 C46 72 76 54 77 18")),
			line(path("M24 81 C56 84 80 66 85 38")),
			dark(path("M77 0 92 2 90 12 76 10"))),
		tilted("carrot", 40,
			light(path("M46 22 C26 16 22 4 24 -6 Q38 -4 43 6 Q42 -8 50 -18 Q58 -8 57 6 Q62 -4 76 -6 C78 4 74 16 54 22")),
			body(path("M50 20 C66 20 73 26 71 40 Q66 80 54 112 Q52 116 50 116").mirrored()),
			line(path("M29 44 H46 M67 62 H52 M38 82 H49"))),
		shape("ice cream",
			light(path("M25 52 H75 L50 104")),
			line(path("M38 56 60 82").paired()),
			body(path("M50 0 C72 0 82 16 81 36 C96 46 82 64 67 55 Q58 62 50 61").mirrored())),
		shape("cupcake",
			light(path("M17 62 H83 L74 100 H26")),
			line(path("M39 66 41 100").paired()),
			body(path("M50 16 C66 16 74 22 73 32 Q86 34 85 46 C100 54 92 70 78 67 Q70 66 66 64 Q58 70 50 69").mirrored()),
			dark(path("O50 9 9"))),
	}
}
