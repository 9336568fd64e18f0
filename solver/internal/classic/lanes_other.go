//go:build !amd64 || purego

package classic

import "context"

// searchInLanes has no kernels here, so it leaves the first grid to a Search.
func (b *Batch) searchInLanes(_ context.Context, first int) (end int, left []int) {
	return first + 1, []int{first}
}
