// Package must is for tests' set-up, in which any error ends the run.
package must

// Get returns the value, or panics with the error.
func Get[T any](value T, err error) T {
	Do(err)
	return value
}

// Do panics with the error, if there is one.
func Do(err error) {
	if err != nil {
		panic(err)
	}
}
