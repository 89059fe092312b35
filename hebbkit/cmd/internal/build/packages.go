package build

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"time"
)

// listed is what "go list" says of a package.
type listed struct {
	ImportPath, Name, Dir, Export string
	GoFiles, EmbedFiles           []string
	Module                        *debug.Module
}

// packages are those compiled so far under one configuration.
type packages struct {
	key      string
	settings map[string]string // from "go env"
	plain    bool              // no flag or target calls for the go command
	byPath   map[string]listed
	stamps   map[string]string // by file or folder
	importer types.Importer
}

func (m *Module) list(ctx context.Context, env []string, args ...string) (all []listed, err error) {
	out, err := m.run(ctx, env, m.Go,
		append([]string{"list", "-json=ImportPath,Name,Dir,Export,GoFiles,EmbedFiles,Module"}, args...)...)
	for decoder := json.NewDecoder(bytes.NewReader(out)); err == nil && decoder.More(); {
		all = append(all, listed{})
		err = decoder.Decode(&all[len(all)-1])
	}
	return all, err
}

// Refresh forgets the compiled packages if anything behind them has changed. It returns the version of Go.
func (m *Module) Refresh(ctx context.Context, call Call) (version string, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.loaded != nil && (m.loaded.key != m.key(call) || m.loaded.stale()) {
		m.forget()
	}
	if m.loaded == nil {
		m.loaded, err = m.configure(ctx, call)
	}
	if err != nil {
		return "", err
	}
	return m.loaded.settings["GOVERSION"], nil
}

// Importer compiles the packages, downloading any that are missing, and gives their types.
// Only a program that was built by the same version of Go can read those.
func (m *Module) Importer(ctx context.Context, call Call, imports []string) (types.Importer, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if err := m.load(ctx, call, imports); err != nil {
		return nil, err
	}
	return m.loaded.importer, nil
}

func (m *Module) forget() {
	m.loaded = nil
	m.Changed()
}

// key holds what decides a build, apart from the packages' own files.
func (m *Module) key(call Call) string {
	decides := regexp.MustCompile(`^(GO[A-Z0-9]+|CGO_\w+|CC|CXX)=`)
	key := slices.DeleteFunc(slices.Sorted(slices.Values(call.Env)),
		func(v string) bool { return !decides.MatchString(v) })
	for _, file := range []string{"go.mod", "go.work"} {
		content, _ := os.ReadFile(filepath.Join(m.Dir, file)) // absence is a state too
		key = append(key, string(content))
	}
	return fmt.Sprint(key, call.Flags)
}

func (m *Module) load(ctx context.Context, call Call, imports []string) (err error) {
	if m.loaded == nil {
		m.loaded, err = m.configure(ctx, call)
		if err != nil {
			return err
		}
	}
	p := m.loaded
	missing := slices.DeleteFunc(append([]string{"runtime"}, imports...), func(path string) bool {
		return path == "C" || p.byPath[path].ImportPath != ""
	})
	if len(missing) == 0 {
		return nil
	}
	args := append(call.flags(), "-export", "-deps")
	if slices.ContainsFunc(missing, mayNeedDownload) {
		args = append(args, "-mod=mod")
	}
	began := time.Now()
	all, err := m.list(ctx, call.Env, slices.Concat(args, []string{"--"}, missing)...)
	if err != nil {
		// Offline, go would blame whichever module it looked in first.
		if at := slices.IndexFunc(missing, m.unknown); at >= 0 {
			err = fmt.Errorf("package %s is not in std; one to download starts with its host, such as github.com/",
				missing[at])
		}
		return err
	}
	for _, pkg := range all {
		p.add(pkg, began)
	}
	if key := m.key(call); key != p.key { // a module was added, which may have raised the versions of others
		m.forget()
		return m.load(ctx, call, imports)
	}
	return nil
}

// unknown is true of a path without a host that neither Go nor go.mod has.
func (m *Module) unknown(path string) bool {
	host, _, _ := strings.Cut(path, "/")
	_, err := os.Stat(filepath.Join(filepath.Dir(m.Go), "..", "src", path))
	required, _ := os.ReadFile(filepath.Join(m.Dir, "go.mod")) // go has reported any fault
	return err != nil && !strings.Contains(host, ".") && !slices.Contains(strings.Fields(string(required)), host)
}

func mayNeedDownload(path string) bool {
	host, _, _ := strings.Cut(path, "/")
	return strings.Contains(host, ".") && host != kitModule
}

func (m *Module) configure(ctx context.Context, call Call) (*packages, error) {
	m.built = map[string]*executable{}
	p := &packages{key: m.key(call), byPath: map[string]listed{}, stamps: map[string]string{}}
	out, err := m.run(ctx, call.Env, m.Go, "env", "-json")
	if err == nil {
		err = json.Unmarshal(out, &p.settings)
	}
	if err != nil {
		return nil, err
	}
	s := p.settings
	harmless := regexp.MustCompile(`-(buildvcs|mod|modcacherw|trimpath)\S*|\s`)
	p.plain = len(call.Flags) == 0 && harmless.ReplaceAllString(s["GOFLAGS"], "")+s["GOEXPERIMENT"] == "" &&
		s["GOOS"] == "linux" && s["GOARCH"] == s["GOHOSTARCH"]
	for _, file := range []string{
		m.Go, s["GOENV"], filepath.Join(s["GOTOOLDIR"], "compile"), filepath.Join(m.Source, "go.mod"),
	} {
		p.stamps[file], _ = stamp(file)
	}
	p.importer = importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(p.byPath[path].Export)
	})
	return p, nil
}

// add watches a package's files, unless they are Go's or a downloaded module's.
func (p *packages) add(pkg listed, began time.Time) {
	p.byPath[pkg.ImportPath] = pkg
	if pkg.Module == nil || pkg.Module.Version != "" &&
		(pkg.Module.Replace == nil || pkg.Module.Replace.Version != "") {
		return
	}
	folders := []string{pkg.Dir}
	for _, file := range pkg.EmbedFiles {
		folders = append(folders, filepath.Dir(filepath.Join(pkg.Dir, file)))
	}
	for _, folder := range folders {
		if _, watched := p.stamps[folder]; watched {
			continue
		}
		// A file saved while it was being compiled may or may not be in the result.
		const coarsestClock = 2 * time.Second
		state, newest := stamp(folder)
		if newest.After(began.Add(-coarsestClock)) && newest.Before(time.Now().Add(coarsestClock)) {
			state = "in doubt"
		}
		p.stamps[folder] = state
	}
}

// stamp describes a file, or the files in a folder, by name, size and time.
func stamp(path string) (state string, newest time.Time) {
	files := []string{path}
	entries, _ := os.ReadDir(path) // a file has none
	for _, entry := range entries {
		files = append(files, filepath.Join(path, entry.Name()))
	}
	var text []byte
	for _, file := range files {
		if info, err := os.Stat(file); err == nil {
			text = fmt.Appendln(text, info.Name(), info.Size(), info.ModTime().UnixNano())
			if info.ModTime().After(newest) {
				newest = info.ModTime()
			}
		}
	}
	return string(text), newest
}

func (p *packages) stale() bool {
	for path, before := range p.stamps {
		if now, _ := stamp(path); now != before {
			return true
		}
	}
	for _, pkg := range p.byPath {
		if _, err := os.Stat(pkg.Export); err != nil && pkg.Export != "" { // Go's cache was cleaned
			return true
		}
	}
	return false
}

// importConfigs tell the compiler and linker where the packages are. The linker's
// also holds the modules' versions, which are part of the result cache's key.
func (p *packages) importConfigs() (config, forLinker []byte) {
	modules := map[string]*debug.Module{}
	for path, pkg := range p.byPath {
		if pkg.Export != "" {
			config = fmt.Appendf(config, "packagefile %s=%s\n", path, pkg.Export)
		}
		if pkg.Module != nil {
			modules[pkg.Module.Path] = pkg.Module
		}
	}
	var info debug.BuildInfo
	for _, path := range slices.Sorted(maps.Keys(modules)) {
		info.Deps = append(info.Deps, modules[path])
	}
	if level := p.settings["GOAMD64"]; level != "" {
		info.Settings = []debug.BuildSetting{{Key: "GOAMD64", Value: level}}
	}
	margin := strings.Repeat("-", 16) // which debug.ReadBuildInfo trims
	return config, fmt.Appendf(config, "modinfo %q\n", margin+info.String()+margin)
}
