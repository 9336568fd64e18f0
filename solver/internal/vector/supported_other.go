//go:build !amd64 || purego

package vector

func supported() bool { return false }
