// Bench measures the kit's speed beside its peers and prints the tables of
// docs/performance.md. Run it from the repository's root on a quiet machine:
//
//	go run ./bench -python PATH/TO/python
//
// A missed target is marked in its table. The exit status reports only a
// failure to measure, or implementations that disagree.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sys/cpu"
)

// A section prints one table.
type section struct {
	name, title string
	run         func(*bench) error
}

var sections = []section{
	{"training", "Training beside its peers", training},
	{"scaling", "Cores, curves and size", scaling},
	{"ranking", "Ranking by trial", ranking},
	{"owm", "An OWM step beside PyTorch", owm},
	{"cifar", "A step of the CIFAR-10 network beside PyTorch", cifar},
	{"figures", "The paper's figures", figures},
	{"frames", "Frames beside pandas", frames},
	{"cells", "An edited notebook cell", cells},
}

// A bench is what the sections share.
type bench struct {
	python  string // empty leaves the peers out
	repeats int
	dir     string // for temporary files
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run() (err error) {
	if spec := os.Getenv(jobEnv); spec != "" {
		return runJob(spec)
	}
	if path := os.Getenv(readEnv); path != "" {
		return readOnly(path)
	}
	var names []string
	for _, s := range sections {
		names = append(names, s.name)
	}
	var b bench
	flag.StringVar(&b.python, "python", "", "a Python with the packages that docs/performance.md lists; without one the peers are left out")
	flag.IntVar(&b.repeats, "repeats", 5, "times to take each measurement")
	only := flag.String("only", strings.Join(names, ","), "sections to run")
	flag.Parse()
	chosen := strings.Split(*only, ",")
	for _, name := range append(chosen, flag.Args()...) {
		if !slices.Contains(names, name) || flag.NArg() > 0 {
			return fmt.Errorf("choose sections with -only, from %s", strings.Join(names, ","))
		}
	}
	if b.repeats < 1 {
		return errors.New("-repeats must be at least 1")
	}
	if _, err := os.Stat("bench/peers"); err != nil {
		return errors.New("run this from the repository's root: go run ./bench")
	}
	if b.dir, err = os.MkdirTemp("", "hebbkit-bench-"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.dir)) }()

	fmt.Printf("%s, %d cores, %s/%s, %s.\n", processor(), runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, runtime.Version())
	for _, s := range sections {
		if slices.Contains(chosen, s.name) {
			fmt.Printf("\n### %s\n\n", s.title)
			if failure := s.run(&b); failure != nil {
				err = errors.Join(err, fmt.Errorf("%s: %w", s.name, failure))
			}
		}
	}
	return err
}

func processor() string {
	if name, err := exec.Command("sysctl", "-n", "machdep.cpu.brand_string").Output(); err == nil {
		return strings.TrimSpace(string(name))
	}
	info, _ := os.ReadFile("/proc/cpuinfo") // the name is only a label
	if model := regexp.MustCompile(`(?s)cpu family\s*: (\d+).*?model name\s*: ([^\n]+)`).FindSubmatch(info); model != nil {
		return fmt.Sprintf("%s (family %s)", model[2], model[1])
	}
	return "Unnamed processor"
}

// kernels names the vector instructions that the kit uses here.
func kernels() string {
	switch {
	case runtime.GOARCH == "arm64":
		return "NEON"
	case cpu.X86.HasAVX2 && cpu.X86.HasFMA:
		return "AVX2"
	}
	return "no vector kernels"
}
