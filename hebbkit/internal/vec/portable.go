package vec

// block is the part of a vector that the portable kernels work on at a time.
// Its fixed length spares the bounds checks.
type block = [lanes]float32

// sum sets dst = base + Σ coef[i]·rows[i] for the block at j of rows n long.
// The sums are named so that they stay in registers.
func sum(dst, base *block, coef, rows []float32, j, n int) {
	s0, s1, s2, s3, s4, s5, s6, s7 := base[0], base[1], base[2], base[3], base[4], base[5], base[6], base[7]
	for _, c := range coef {
		w := (*block)(rows[j : j+lanes])
		s0, s1, s2, s3 = s0+c*w[0], s1+c*w[1], s2+c*w[2], s3+c*w[3]
		s4, s5, s6, s7 = s4+c*w[4], s5+c*w[5], s6+c*w[6], s7+c*w[7]
		j += n
	}
	*dst = block{s0, s1, s2, s3, s4, s5, s6, s7}
}

func combineGo(dst, base, coef, rows []float32) {
	for j := 0; j < len(dst); j += lanes {
		sum((*block)(dst[j:]), (*block)(base[j:]), coef, rows, j, len(dst))
	}
}

func forwardGo(h, base, coef, rows, readout []float32) (dot float32) {
	combineGo(h, base, coef, rows)
	for j, v := range readout[:len(h)] {
		h[j] = max(h[j], 0)
		dot += h[j] * v
	}
	return dot
}

func backwardGo(step float32, h, readout, credit, coef, rows []float32) {
	for j, active := range h {
		if active > 0 {
			delta := step * readout[j]
			credit[j] += delta
			for i, c := range coef {
				rows[i*len(h)+j] += c * delta
			}
		}
		readout[j] += step * active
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

func ojaGo(n int, rows, coef []float32, eta float32) {
	var u, zeros block
	for j := 0; j < n; j += lanes {
		sum(&u, &zeros, coef, rows, j, n)
		for i, x := range coef {
			w := (*block)(rows[i*n+j:])
			for k := range u {
				w[k] += eta * (u[k] * (x - u[k]*w[k]))
			}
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

func pullGo(w, share, target []float32) {
	for j := range w {
		w[j] += share[j] * (target[j] - w[j])
	}
}

func divideGo(dst, a, b []float32, offset float32) {
	for j := range dst {
		dst[j] = a[j] / (b[j] + offset)
	}
}
