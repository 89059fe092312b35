package sweep_test

import (
	"testing"

	"hebbkit.local/hebbkit/internal/want"
)

func TestMain(m *testing.M) { want.OwnCache(m) }
