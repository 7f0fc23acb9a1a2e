// Leaks from goroutines whose stacks move as they grow. Prints each size and Go's own stack.
package main

// #include <stddef.h>
// void *native_create(size_t size);
import "C"

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
)

func report(size int) {
	line := fmt.Sprint(size)
	for skip := 1; ; skip++ {
		counter, _, number, found := runtime.Caller(skip)
		if !found {
			break
		}
		line += fmt.Sprintf("\t%s %d", runtime.FuncForPC(counter).Name(), number)
	}
	fmt.Println(line)
}

//go:noinline
func leak(size int) { report(size); C.native_create(C.size_t(size)) }

//go:noinline
func descend(size int, turns int) {
	var padding [2000]byte
	if turns == 1 {
		leak(size)
	} else if turns%2 == 0 {
		descend(size, turns/2)
	} else {
		descend(size, turns/2+int(padding[size%2000]))
	}
}

func work(first int, group *sync.WaitGroup) {
	for turns := 1; turns < 40; turns++ {
		descend(first+turns, turns)
	}
	group.Done()
}

// Before 1.21, Go for arm64 leaves frame pointers behind when it moves a stack.
var mustNotMove = runtime.GOARCH == "arm64" && runtime.Version() < "go1.21"

//go:noinline
func grow(at int) byte {
	var padding [60000]byte
	return padding[at]
}

func main() {
	if mustNotMove {
		debug.SetGCPercent(-1)
	}
	var group sync.WaitGroup
	for first := 0; first < 400; first += 40 {
		group.Add(1)
		go func(first int) {
			if mustNotMove {
				grow(first)
			}
			work(first, &group)
		}(first)
	}
	group.Wait()
}
