// Winnow is a studio and a command line for making visual-reasoning benchmarks that can be trusted.
package main

import (
	"context"
	"os"

	"winnow/app"
	"winnow/tasks"
)

func main() {
	os.Exit(app.Run(context.Background(), tasks.Catalogue(), os.Args[1:], os.Stdout, os.Stderr))
}
