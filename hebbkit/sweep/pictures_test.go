package sweep_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hebbkit.local/hebbkit"
	"hebbkit.local/hebbkit/dataset/features"
	"hebbkit.local/hebbkit/internal/datatest"
	"hebbkit.local/hebbkit/internal/want"
)

// stripes saves ten noisy pictures of each of four directions.
func stripes(t *testing.T, name func(class string, i int) string) string {
	folder, random := t.TempDir(), rand.New(rand.NewPCG(1, 2))
	for i := range 40 {
		picture, angle := image.NewGray(image.Rect(0, 0, 40, 40)), float64(i/10)*math.Pi/4
		for p := range 1600 {
			picture.Set(p%40, p/40, color.Gray{
				Y: uint8(100 + 80*math.Sin(float64(p%40)*math.Cos(angle)+float64(p/40)*math.Sin(angle)) +
					60*random.Float64()),
			})
		}
		var content bytes.Buffer
		want.NoError(t, png.Encode(&content, picture))
		file := filepath.Join(folder, name(fmt.Sprint(45*(i/10)), i%10))
		want.NoError(t, errors.Join(os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, content.Bytes(), 0o600)))
	}
	return folder
}

func byClass(class string, i int) string { return fmt.Sprintf("%s/%d.png", class, i) }

var tinyConvolutions = hebbkit.Convolutions(4, 8)

func TestAFolderOrArchiveOfPicturesIsADataset(t *testing.T) {
	folder := stripes(t, func(class string, i int) string { return "my set/" + byClass(class, i) })
	var zipped, tarred bytes.Buffer
	z, compressed := zip.NewWriter(&zipped), gzip.NewWriter(&tarred)
	tw := tar.NewWriter(compressed)
	want.NoError(
		t,
		errors.Join(z.AddFS(os.DirFS(folder)), z.Close(), tw.AddFS(os.DirFS(folder)), tw.Close(), compressed.Close()),
	)
	split := stripes(t, func(class string, i int) string {
		return []string{"Train/", "test/"}[1/(1+(i+4)%5)] + byClass(class, i)
	})

	expected := hebbkit.Dataset{Features: folder}.Examples(8)
	for _, at := range []string{
		split, want.File(t, "a.zip", zipped.String()), want.File(t, "a.TAR.GZ", tarred.String()),
	} {
		got := (hebbkit.Dataset{Features: at}).Examples(8)
		if len(expected) != 8 || len(expected[0]) != 32*32 || !slices.EqualFunc(got, expected, slices.Equal) {
			t.Errorf("%s gives other examples", at)
		}
	}
	result := hebbkit.Continual(hebbkit.Dataset{Features: folder}.Disjoint(0),
		hebbkit.OWM, hebbkit.NearestMean, hebbkit.ReplayBuffer)
	want.Numbers(t, result.Summary(), "accuracy", 0, 1, 1, 1)
	want.Text(t, hebbkit.Head(hebbkit.Where(result.Matrix(), "tasks_learnt", 4), 4), "name", "0", "45", "90", "135")
}

func TestFoldersAsPeopleKeepThem(t *testing.T) {
	in := func(train, test string) func(string, int) string {
		return func(class string, i int) string {
			return strings.ReplaceAll([]string{train, test}[1/(1+(i+4)%5)], "*", class) + fmt.Sprint("/", i, ".png")
		}
	}
	link := func(folder, name, target string) string {
		want.NoError(t, os.RemoveAll(filepath.Join(folder, name)))
		want.NoError(t, os.Symlink(target, filepath.Join(folder, name)))
		return folder
	}
	plain := stripes(t, byClass)
	expected := hebbkit.Dataset{Features: plain}.Examples(99)
	for name, folder := range map[string]string{
		"prefixes":           stripes(t, in("seg_train/*", "seg_test/*")),
		"dev":                stripes(t, in("train/*", "dev/*")),
		"parts in a class":   stripes(t, in("*/training", "*/Test set")),
		"accents":            stripes(t, in("train/*é", "test/*e\u0301")),
		"a linked class":     link(stripes(t, byClass), "45", filepath.Join(plain, "45")),
		"validation besides": link(stripes(t, in("train/*", "test/*")), "val", plain),
	} {
		got := (hebbkit.Dataset{Features: folder}).Examples(99)
		if len(got) != 8 || name != "accents" && !slices.EqualFunc(got, expected, slices.Equal) {
			t.Errorf("%s: %d test examples, or other ones", name, len(got))
		}
	}
	named := stripes(t, func(class string, i int) string { return strings.Replace(byClass(class, i), "90", "test", 1) })
	final := hebbkit.Where(
		hebbkit.Continual(hebbkit.Dataset{Features: named}.Disjoint(0), hebbkit.NearestMean, hebbkit.Convolutions()).
			Matrix(),
		"tasks_learnt",
		4,
	)
	want.Text(t, final, "name", "0", "45", "135", "test")

	for expected, folder := range map[string]string{
		"not in a folder of its class": stripes(t, in("train/*", "test")),
		"0/0.png is not in a folder":   stripes(t, in("*", "*/2023")),
		"a folder that it is in":       link(stripes(t, byClass), "0/loop", ".."),
		"no such file":                 link(stripes(t, byClass), "45", "gone"),
		"has one picture": stripes(t, func(class string, i int) string {
			return strings.Replace(byClass(class, i), "45/0", "owl/0", 1)
		}),
	} {
		want.Error(t, hebbkit.Continual(hebbkit.Dataset{Features: folder}.Disjoint(0), hebbkit.NearestMean).Err(),
			expected)
	}
}

func TestMethodsThatDescendShareOneNetwork(t *testing.T) {
	settings := hebbkit.Continual(hebbkit.Dataset{Features: stripes(t, byClass)}.Disjoint(0), hebbkit.OWM,
		hebbkit.SGD, hebbkit.ReplayBuffer, hebbkit.GradientSteps, hebbkit.Epochs(2)).Settings()
	want.Numbers(t, settings, "layers", 0, 2, 2, 2)
	want.Text(t, settings, "filters", "trained", "trained", "trained")
}

func TestATrainedNetworkExtractsFeatures(t *testing.T) {
	data := hebbkit.Dataset{Features: stripes(t, byClass)}
	train := func(settings ...hebbkit.Setting) *hebbkit.ContinualResult {
		return hebbkit.Continual(data.Classes(2).Disjoint(1), hebbkit.SGD,
			append(settings, tinyConvolutions, hebbkit.TrainedConvolutions, hebbkit.Hidden(12))...)
	}
	short, long := data.Through(train(hebbkit.Epochs(1))), data.Through(train(hebbkit.Epochs(20)))
	if a, b := short.Examples(1), long.Examples(1); len(a[0]) != 12 || slices.Equal(a[0], b[0]) {
		t.Errorf("the features are %v and, after more training, %v", a, b)
	}
	want.Numbers(t, hebbkit.Continual(long.Disjoint(0), hebbkit.NearestMean).Summary(), "accuracy", 0, 1)

	for expected, other := range map[string]hebbkit.Dataset{
		"is one network": data.Through(train(hebbkit.Runs(2))),
		"was trained on": hebbkit.Simulated(2, 5, 3).Through(train()),
		"no hidden layer": data.Through(hebbkit.Continual(data.Disjoint(1),
			hebbkit.NearestMean, hebbkit.Convolutions())),
		"is empty":    data.Through(nil),
		"keep from 2": data.Classes(9),
		"a folder for each": {
			Features: stripes(t, func(class string, i int) string { return fmt.Sprint(class, i, ".png") }),
		},
		"simulate at least 2": hebbkit.Simulated(1, 5, 3),
	} {
		want.Error(t, hebbkit.Continual(other.Disjoint(0), hebbkit.NearestMean).Err(), expected)
	}
}

func TestCIFARRecordsAreReadByChannel(t *testing.T) {
	t.Setenv("HEBBKIT_OFFLINE", "1")
	t.Setenv("HEBBKIT_DATA", t.TempDir())
	if err := hebbkit.Continual(hebbkit.CIFAR10.Disjoint(5), hebbkit.OWM).Err(); !errors.Is(err, features.ErrAbsent) {
		t.Errorf("without the file: %v", err)
	}
	// Every picture is black but for one pixel of each channel.
	var records, content bytes.Buffer
	for label := range 10 {
		record := make([]byte, 1+3*1024)
		record[0], record[1+5], record[1+1024+6], record[1+2048+32] = byte(label), 10, 20, 30
		records.Write(record)
	}
	compressed := gzip.NewWriter(&content)
	archive := tar.NewWriter(compressed)
	for _, name := range []string{
		"test_batch", "data_batch_3", "data_batch_1", "data_batch_2", "data_batch_5", "data_batch_4",
	} {
		want.NoError(
			t,
			archive.WriteHeader(&tar.Header{Name: "cifar-10-batches-bin/" + name + ".bin", Size: int64(records.Len())}),
		)
		_, err := archive.Write(records.Bytes())
		want.NoError(t, err)
	}
	want.NoError(
		t,
		errors.Join(archive.Close(), compressed.Close(),
			os.WriteFile(filepath.Join(os.Getenv("HEBBKIT_DATA"), "cifar-10-binary.tar.gz"), content.Bytes(), 0o600)),
	)
	for i, got := range hebbkit.CIFAR10.Examples(1, "truck")[0] {
		expected := -1 / math.Sqrt(1023)
		if i == 3*5 || i == 3*6+1 || i == 3*32+2 {
			expected = math.Sqrt(1023)
		}
		if math.Abs(float64(got)-expected) > 1e-5 {
			t.Fatalf("value %d is %g, want %g", i, got, expected)
		}
	}
}

// An independent run scored 22.2, with another resizing. One standard error is 0.7 points.
func TestOmniglotsPixelsGiveTheReferenceScores(t *testing.T) {
	datatest.Use(t)
	result := hebbkit.Continual(hebbkit.Omniglot.Disjoint(0),
		hebbkit.NearestMean, hebbkit.Pretrained(0), hebbkit.Checkpoints(1))
	if err := result.Err(); errors.Is(err, features.ErrAbsent) {
		t.Skip(err)
	}
	want.Numbers(t, result.Averages(), "tasks_learnt", 0, 659)
	want.Numbers(t, result.Summary(), "accuracy", 0.021, 0.222)
}
