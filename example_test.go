package repro_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/repro-project/repro"
	"github.com/repro-project/repro/internal/demo"
)

// A script made on the release that has the bug shows that the next release is rid of it.
func Example() {
	buggy, _ := demo.Serve(0, false)
	defer buggy.Close()
	fixed, _ := demo.Serve(0, true)
	defer fixed.Close()
	scratch, _ := os.MkdirTemp("", "example")
	defer os.RemoveAll(scratch)

	options := repro.Options{URL: buggy.URL, Out: scratch, Home: scratch, Models: repro.Models{Name: "none"}}
	found, err := repro.Run(context.Background(), `Type "mug" in the search box and press Enter. It says "No products found".`, options)
	if err != nil {
		log.Panic(err)
	}
	options.URL = fixed.URL
	replayed, err := repro.Replay(context.Background(), found.Script, options)
	if err != nil {
		log.Panic(err)
	}
	fmt.Println(found.Verdict, replayed.Verdict)
	// Output: reproduced not_reproduced
}
