package paper

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/go-gota/gota/dataframe"
	"golang.org/x/sync/errgroup"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/dataset"
	"hebbkit.local/hebbkit/internal/files"
)

// A Paper holds the experiments behind the figures. Each is run when first needed.
type Paper struct {
	settings []hebbkit.Setting
	people   *hebbkit.People

	vanilla, sluggish, manual, hebbian, geometry *hebbkit.Result
	// study holds people, the vanilla network and the Hebbian one. In noiseless the vanilla
	// network has no decision noise, which is how the paper scores its accuracy.
	study, noiseless *hebbkit.Study

	frames struct{ accuracy, behaviour, psychophysics, claims remembered }
}

// remembered is a frame that several figures use.
type remembered struct {
	once  sync.Once
	frame dataframe.DataFrame
}

func (r *remembered) get(compute func() dataframe.DataFrame) dataframe.DataFrame {
	r.once.Do(func() { r.frame = compute() })
	return r.frame
}

func (p *Paper) accuracy() dataframe.DataFrame  { return p.frames.accuracy.get(p.noiseless.Behaviour) }
func (p *Paper) behaviour() dataframe.DataFrame { return p.frames.behaviour.get(p.study.Behaviour) }

func (p *Paper) psychophysics() dataframe.DataFrame {
	return p.frames.psychophysics.get(p.study.Psychophysics)
}

func (p *Paper) claims() dataframe.DataFrame {
	return p.frames.claims.get(func() dataframe.DataFrame { return p.Claims() })
}

// New declares the paper's experiments. The settings, such as a Seed or fewer
// Runs, apply to all of them.
func New(settings ...hebbkit.Setting) *Paper {
	p := &Paper{settings: slices.Clone(settings), people: hebbkit.Humans().BlockedAndInterleaved().AsPublished()}
	p.vanilla = p.sweep(hebbkit.Vanilla, hebbkit.Blocked, hebbkit.Interleaved)
	p.sluggish = p.sweep(hebbkit.Vanilla, hebbkit.Interleaved, hebbkit.Alpha(hebbkit.Steps(0, 0.95, 20)...))
	p.manual = p.sweep(hebbkit.ManualGating, hebbkit.Blocked)
	p.hebbian = p.sweep(hebbkit.Hebbian, hebbkit.Blocked)

	// As in the authors' runs, only interleaved training is sluggish, and Figure 7 has its own α.
	withInterleaved := func(alpha float64) *hebbkit.Result {
		return hebbkit.Join(p.hebbian, p.sweep(hebbkit.Hebbian, hebbkit.Interleaved, hebbkit.Alpha(alpha)))
	}
	fitted := withInterleaved(0.9)
	p.geometry = withInterleaved(0.95)

	p.study = hebbkit.Compare(p.people, p.vanilla, fitted)
	noiseless := p.sweep(hebbkit.Vanilla, hebbkit.Blocked, hebbkit.Interleaved, hebbkit.Temperature(0))
	p.noiseless = hebbkit.Compare(p.people, noiseless, fitted)
	return p
}

func (p *Paper) sweep(settings ...hebbkit.Setting) *hebbkit.Result {
	return hebbkit.Sweep(append(settings, p.settings...)...).AsPublished()
}

// Unavailable says why the human data is not to be had, or is nil.
func (p *Paper) Unavailable() error {
	if err := p.people.Err(); errors.Is(err, dataset.ErrUnavailable) {
		return err
	}
	return nil
}

// A sheet collects the numbers behind a figure's charts as it is laid out.
type sheet map[string]hebbkit.Chart

// keep notes a chart under its panel's letter and a name, and returns it.
func (s sheet) keep(letter, name string, c hebbkit.Chart) hebbkit.Chart {
	s[strings.ToLower(letter)+"-"+name] = c
	return c
}

// panel is a lettered panel of one chart.
func (s sheet) panel(letter, name string, c hebbkit.Chart) hebbkit.Figure {
	return hebbkit.Lettered(letter, s.keep(letter, name, c))
}

// Write saves figure1 to figure7 as PNG, SVG and PDF, the numbers behind each
// panel as CSV, and claims.csv. The same settings give the same bytes. It leaves
// alone what [Paper.Kept] lists.
func (p *Paper) Write(dir string) error {
	if err := p.study.Err(); err != nil {
		return err
	}
	kept := p.Kept(dir)
	var work errgroup.Group
	work.SetLimit(runtime.GOMAXPROCS(0))
	for i, layOut := range []func(sheet) hebbkit.Figure{
		p.figure1, p.figure2, p.figure3, p.figure4, p.figure5, p.figure6, p.figure7,
	} {
		if name := fmt.Sprint("figure", i+1); !slices.Contains(kept, name) {
			work.Go(func() error { return write(filepath.Join(dir, name), layOut) })
		}
	}
	if !slices.Contains(kept, "claims") {
		work.Go(func() error { return hebbkit.Save(filepath.Join(dir, "claims.csv"), p.claims()) })
	}
	return work.Wait()
}

// Kept lists the results in a folder that would lose their people if they were
// written now, without the human data: any of figure5, figure6 and claims.
func (p *Paper) Kept(dir string) (names []string) {
	if p.Unavailable() == nil {
		return nil
	}
	folder := os.DirFS(files.Expand(dir))
	if claims, _ := fs.ReadFile(folder, "claims.csv"); bytes.Contains(claims, []byte(","+notRun+",")) {
		return nil // those were written without people too
	}
	for _, name := range []string{"figure5", "figure6", "claims"} {
		if found, _ := fs.Glob(folder, name+"*"); found != nil {
			names = append(names, name)
		}
	}
	return names
}

func write(stem string, layOut func(sheet) hebbkit.Figure) error {
	charts := sheet{}
	figure := layOut(charts)
	for _, extension := range []string{".png", ".svg", ".pdf"} {
		if err := hebbkit.Save(stem+extension, figure); err != nil {
			return err
		}
	}
	for name, c := range charts {
		if err := hebbkit.Save(stem+name+".csv", c.Numbers()); err != nil {
			return err
		}
	}
	return nil
}
