package vec

func combineGo(dst, base, coef, rows []float32) {
	copy(dst, base)
	for i, c := range coef {
		for j, w := range rows[i*len(dst):][:len(dst)] {
			dst[j] += c * w
		}
	}
}

func outerGo(rows, coef, x []float32) {
	for i, c := range coef {
		row := rows[i*len(x):][:len(x)]
		for j, v := range x {
			row[j] += c * v
		}
	}
}

func rectifyGo(h, readout []float32) (dot float32) {
	for j, v := range readout[:len(h)] {
		h[j] = max(h[j], 0)
		dot += h[j] * v
	}
	return dot
}

func backwardGo(delta, readout, h []float32, step float32) {
	for j, active := range h {
		delta[j] = 0
		if active > 0 {
			delta[j] = step * readout[j]
			readout[j] += step * active
		}
	}
}

func ojaGo(rows, input, u []float32, eta float32) {
	for i, x := range input {
		w := rows[i*len(u):][:len(u)]
		for j, u := range u {
			w[j] += eta * u * (x - u*w[j])
		}
	}
}

func squaresGo(dst, rows []float32) {
	clear(dst)
	for ; len(rows) > 0; rows = rows[len(dst):] {
		for j, v := range rows[:len(dst)] {
			dst[j] += v * v
		}
	}
}
