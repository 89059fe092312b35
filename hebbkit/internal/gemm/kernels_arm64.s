//go:build !purego

#include "textflag.h"

// V0–V19 hold the 5 × 16 tile and V20–V23 a row of b or c.

#define ZERO(s0, s1, s2, s3) \
	VEOR s0.B16, s0.B16, s0.B16; \
	VEOR s1.B16, s1.B16, s1.B16; \
	VEOR s2.B16, s2.B16, s2.B16; \
	VEOR s3.B16, s3.B16, s3.B16

// ADDROW adds factor times V20–V23 to a row of the tile.
#define ADDROW(factor, s0, s1, s2, s3) \
	VFMLA V20.S4, factor.S4, s0.S4; \
	VFMLA V21.S4, factor.S4, s1.S4; \
	VFMLA V22.S4, factor.S4, s2.S4; \
	VFMLA V23.S4, factor.S4, s3.S4

#define STEP(a, element, s0, s1, s2, s3) \
	VLD1R (a), [element.S4]; \
	ADD   R3, a; \
	ADDROW(element, s0, s1, s2, s3)

// FLUSH zeroes the lanes below 2⁻⁶³.
#define FLUSH(s) \
	VCMTST V30.S4, s.S4, V31.S4; \
	VAND   V31.B16, s.B16, s.B16

// STORE writes alpha (V28) times a row, plus beta (V29) times c unless beta (R12) is 0.
// The assembler has no vector multiply, so the product is added to zero.
#define STORE(s0, s1, s2, s3, skip) \
	ZERO(V24, V25, V26, V27); \
	VFMLA s0.S4, V28.S4, V24.S4; \
	VFMLA s1.S4, V28.S4, V25.S4; \
	VFMLA s2.S4, V28.S4, V26.S4; \
	VFMLA s3.S4, V28.S4, V27.S4; \
	CBZW  R12, skip; \
	VLD1  (R6), [V20.S4, V21.S4, V22.S4, V23.S4]; \
	ADDROW(V29, V24, V25, V26, V27); \
skip: \
	FLUSH(V24); \
	FLUSH(V25); \
	FLUSH(V26); \
	FLUSH(V27); \
	VST1  [V24.S4, V25.S4, V26.S4, V27.S4], (R6); \
	ADD   R7<<2, R6

// func tileNEON(depth int, a *float32, aRow, aCol int, b *float32, bRow int, c *float32, cRow int, alpha, beta float32)
TEXT ·tileNEON(SB), NOSPLIT, $0-72
	MOVD depth+0(FP), R0
	MOVD a+8(FP), R1
	MOVD aRow+16(FP), R2
	MOVD aCol+24(FP), R3
	MOVD b+32(FP), R4
	MOVD bRow+40(FP), R5
	MOVD c+48(FP), R6
	MOVD cRow+56(FP), R7
	LSL  $2, R3
	ADD  R2<<2, R1, R8
	ADD  R2<<2, R8, R9
	ADD  R2<<2, R9, R10
	ADD  R2<<2, R10, R11
	ZERO(V0, V1, V2, V3)
	ZERO(V4, V5, V6, V7)
	ZERO(V8, V9, V10, V11)
	ZERO(V12, V13, V14, V15)
	ZERO(V16, V17, V18, V19)

loop:
	VLD1 (R4), [V20.S4, V21.S4, V22.S4, V23.S4]
	ADD  R5<<2, R4
	STEP(R1, V24, V0, V1, V2, V3)
	STEP(R8, V25, V4, V5, V6, V7)
	STEP(R9, V26, V8, V9, V10, V11)
	STEP(R10, V27, V12, V13, V14, V15)
	STEP(R11, V28, V16, V17, V18, V19)
	SUBS $1, R0
	BNE  loop

	MOVWU alpha+64(FP), R12
	VDUP  R12, V28.S4
	MOVW  $0x60000000, R12
	VDUP  R12, V30.S4
	MOVWU beta+68(FP), R12
	VDUP  R12, V29.S4
	LSLW  $1, R12
	STORE(V0, V1, V2, V3, row0)
	STORE(V4, V5, V6, V7, row1)
	STORE(V8, V9, V10, V11, row2)
	STORE(V12, V13, V14, V15, row3)
	STORE(V16, V17, V18, V19, row4)
	RET
