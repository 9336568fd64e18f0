package testkit

import (
	"os"
	"os/exec"
	"testing"
)

// Installed takes the error from looking for something that a test needs. It skips the test or, in CI, fails it.
func Installed(t testing.TB, err error) {
	t.Helper()
	if err != nil && os.Getenv("CI") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
}

// Need is Installed for a program on the PATH.
func Need(t testing.TB, program string) {
	t.Helper()
	_, err := exec.LookPath(program)
	Installed(t, err)
}

// ChromiumFlags returns those that start it with no window, no traffic of its own and a fresh profile, and then more.
func ChromiumFlags(t testing.TB, more ...string) []string {
	flags := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir=" + t.TempDir(),
	}
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox") // without which it refuses to run as root
	}
	return append(flags, more...)
}
