//go:build amd64 && !purego

package vec

// Path names the kernels in use. Paths round differently, so it is part of cache keys.
func Path() string {
	if accelerated {
		return asmName
	}
	return "portable"
}

func combine(dst, base, coef, rows []float32) {
	if accelerated {
		combineAsm(dst, base, coef, rows)
	} else {
		combineGo(dst, base, coef, rows)
	}
}

func outer(rows, coef, x []float32) {
	if accelerated {
		outerAsm(rows, coef, x)
	} else {
		outerGo(rows, coef, x)
	}
}

func rectify(h, readout []float32) float32 {
	if accelerated {
		return rectifyAsm(h, readout)
	}
	return rectifyGo(h, readout)
}

func backward(delta, readout, h []float32, step float32) {
	if accelerated {
		backwardAsm(delta, readout, h, step)
	} else {
		backwardGo(delta, readout, h, step)
	}
}

func oja(rows, input, u []float32, eta float32) {
	if accelerated {
		ojaAsm(rows, input, u, eta)
	} else {
		ojaGo(rows, input, u, eta)
	}
}

func squares(dst, rows []float32) {
	if accelerated {
		squaresAsm(dst, rows)
	} else {
		squaresGo(dst, rows)
	}
}
