package topics

import (
	"testing"

	"dppsum/internal/linalg"
)

// The tests and benchmarks use the kernels that the command does.
func TestMain(m *testing.M) {
	linalg.UseInGonum()
	m.Run()
}
