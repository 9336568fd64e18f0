// Package layout holds the packages to the import rules of docs/architecture.md. It is only tests.
package layout

import (
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/puzzlec/puzzlec/internal/testkit"
)

const module = "github.com/puzzlec/puzzlec/"

// A rule names packages as folders: each stands for all below it too.
type rule struct {
	why      string
	packages []string
	others   []string
}

var (
	syntax   = []string{"grammar", "parser"}
	public   = []string{"grammar", "parser", "checker", "puzzle", "solver", "diag"}
	edges    = []string{"internal/cli", "internal/lsp", "internal/release", "cmd", "bench", "examples", "internal/testkit"}
	terminal = []string{"github.com/fatih/color", "golang.org/x/term", "internal/report", "internal/output"}
	// shared is all under internal that the public packages may use.
	shared = []string{
		"internal/block", "internal/edit", "internal/inspect", "internal/library", "internal/limits", "internal/network",
		"internal/repeats", "internal/resolve", "internal/spell", "internal/text",
	}
	forTests = []string{"internal/testkit", "internal/testmodel", "internal/testnotes", "internal/testfuzz", "internal/lsp/marktest"}
)

// mustNotKnow keeps packages from reaching the others, however indirectly.
var mustNotKnow = []rule{
	{"syntax knows no meaning", syntax, []string{"checker", "puzzle", "solver"}},
	{"the grammar is below the parser", []string{"grammar"}, []string{"parser"}},
	{"the checker does not search", []string{"checker"}, []string{"solver"}},
	{"a puzzle knows neither syntax nor search", []string{"puzzle"}, []string{"grammar", "parser", "checker", "solver"}},
	{"the solver knows no syntax", []string{"solver"}, []string{"grammar", "parser", "checker"}},
	{"a diagnostic is plain data", []string{"diag"}, []string{"grammar", "parser", "checker", "puzzle", "solver"}},
	{"the library knows no terminal", public, terminal},
	{"this work takes no solver", []string{
		"internal/formats", "internal/export", "internal/formatter", "internal/model", "internal/narrow", "internal/trace",
		"internal/render", "internal/lint/plain", "internal/lint/warn", "internal/lsp/navigate",
	}, []string{"solver"}},
	{"an engine knows no clock", []string{"solver/internal"}, []string{"time"}},
}

// onlyThese lets no other package import the others directly.
var onlyThese = []rule{
	{"only the edges touch files, streams or the environment", edges, []string{
		"os", "io/ioutil", "log", "syscall", "net/http", "golang.org/x/term", "golang.org/x/sys/unix", "golang.org/x/sys/windows",
	}},
	{"participle is too slow for anything but .puz", syntax, []string{"github.com/alecthomas/participle"}},
	{"only the command has flags", []string{"internal/cli"}, []string{"github.com/urfave/cli"}},
	{"the command is on top", []string{"cmd", "internal/cli", "internal/release"}, []string{"internal/cli"}},
	{"a feature's results never depend on the clock", append([]string{"solver", "internal/trace"}, edges...), []string{"time"}},
	{"only tests use the tests' helpers", forTests, forTests},
	{"there is no cgo", nil, []string{"C"}},
}

func within(name string, folders []string) bool {
	return slices.ContainsFunc(folders, func(f string) bool { return name == f || strings.HasPrefix(name, f+"/") })
}

// A graph maps each of our packages to what it imports on any platform, tests aside.
type graph map[string][]string

func readGraph(t *testing.T, tree fs.FS) graph {
	g := graph{}
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		if entry.IsDir() {
			_, noModule := fs.Stat(tree, path.Join(name, "go.mod"))
			if noModule == nil || entry.Name() == "testdata" || entry.Name() == "node_modules" || entry.Name()[0] == '.' {
				return fs.SkipDir
			}
			return nil
		}
		if path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return nil
		}
		return g.addFile(tree, name)
	})
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func (g graph) addFile(tree fs.FS, name string) error {
	source, err := fs.ReadFile(tree, name)
	if err != nil || strings.HasPrefix(string(source), "//go:build ignore") {
		return err
	}
	file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly)
	if err != nil {
		return err
	}
	imports := g[path.Dir(name)]
	for _, spec := range file.Imports {
		imported, _ := strconv.Unquote(spec.Path.Value)
		imports = append(imports, strings.TrimPrefix(imported, module))
	}
	slices.Sort(imports)
	g[path.Dir(name)] = slices.Compact(imports)
	return nil
}

// route returns a chain of imports from a package to one of the targets, or nil.
func (g graph) route(from string, targets []string, seen map[string]bool) []string {
	if within(from, targets) {
		return []string{from}
	}
	if !seen[from] {
		seen[from] = true
		for _, next := range g[from] {
			if rest := g.route(next, targets, seen); rest != nil {
				return append([]string{from}, rest...)
			}
		}
	}
	return nil
}

func (g graph) breaches() (found []string) {
	for _, name := range slices.Sorted(maps.Keys(g)) {
		if !within(name, public) && !within(name, edges) && !within(name, []string{"internal"}) {
			found = append(found, name+": a new package belongs under internal")
		}
		for _, imported := range g[name] {
			if isLibrary := within(name, public) || within(name, shared); isLibrary && within(imported, []string{"internal"}) && !within(imported, shared) {
				found = append(found, name+" -> "+imported+": the library is below the features")
			}
		}
		for _, r := range mustNotKnow {
			if route := g.route(name, r.others, map[string]bool{}); route != nil && within(name, r.packages) {
				found = append(found, strings.Join(route, " -> ")+": "+r.why)
			}
		}
		for _, r := range onlyThese {
			for _, imported := range g[name] {
				if within(imported, r.others) && !within(name, r.packages) {
					found = append(found, name+" -> "+imported+": "+r.why)
				}
			}
		}
	}
	return found
}

func TestImports(t *testing.T) {
	g := readGraph(t, os.DirFS("../.."))
	for _, name := range slices.Concat(public, shared, forTests) {
		if _, found := g[name]; !found {
			t.Errorf("the rules name %s, which is not there", name)
		}
	}
	for _, breach := range g.breaches() {
		t.Error(breach)
	}
}

func TestTheMapIsWhole(t *testing.T) {
	page := testkit.Read(t, "../../docs/architecture.md")
	for _, folder := range testkit.Files(t, "../*") {
		if name := filepath.Base(folder); !strings.Contains(page, "`"+name+"`") && !strings.Contains(page, "`internal/"+name+"`") {
			t.Errorf("docs/architecture.md does not say what internal/%s is for", name)
		}
	}
}

func TestBreachesAreFound(t *testing.T) {
	importing := func(name string) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte("package p; import " + strconv.Quote(name))}
	}
	got := readGraph(t, fstest.MapFS{
		"checker/a.go":           importing(module + "internal/go2"),
		"internal/go2/a.go":      importing(module + "solver"),
		"internal/cli/a.go":      importing("os"),
		"solver/a_test.go":       importing(module + "checker"),
		"solver/x/a_windows.go":  importing("os/exec"),
		"solver/generate/go.mod": {},
		"solver/generate/a.go":   importing("os"),
		"util/a.go":              importing("fmt"),
	}).breaches()
	want := []string{
		"checker -> internal/go2: the library is below the features",
		"checker -> internal/go2 -> solver: the checker does not search",
		"solver/x -> os/exec: only the edges touch files, streams or the environment",
		"util: a new package belongs under internal",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}
