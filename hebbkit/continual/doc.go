// Package continual trains minibatch networks on one task after another, with
// orthogonal weight modification (OWM) and context-dependent processing (CDP)
// from Zeng, Chen, Cui and Yu (2019), and with the methods they are compared to.
//
// It may import dataset/features. Start from [Defaults], change what you need, and call [Train].
//
// # Methods
//
// OWM multiplies each layer's gradient by a [Projector] that absorbs the batch's mean input, with an α
// that decays through each task. A convolution's projector is over its patch, absorbs the patches of
// the mean picture at a stride of 2, and becomes so small that it is kept in float64.
//
// CAB multiplies it by I − C, where C is the OR of the finished tasks' conceptors. That is OWM's
// projector after N single examples with α = N/aperture², so it needs no inverse. It has the others'
// ReLU network, where the authors' baseline has sigmoid units and squared error.
//
// EWC adds ½λ·ΣF(w − w*)² for each finished task, with F the diagonal Fisher information of labels
// drawn from the network's own predictions. Online EWC has one such penalty, centred on the latest
// task's weights. SI weighs it by each weight's path integral of −gradient × step, over its squared
// change plus 0.1. The penalties take an implicit step, which is stable at any λ.
//
// Replay doubles each batch with draws from a buffer that the finished tasks and their classes share
// equally. Joint training mixes all tasks for the same number of steps.
//
// With the RLS gain, each example r updates P, and the output weights by k/(α + rᵀk) times its error.
// On Omniglot's validation split every α from 0.3 to 10 scored within a point. The authors' own head
// for thousands of classes takes rank-one steps at a fixed rate, and stops each class on test
// accuracy; it is not reproduced.
//
// # The CDP module
//
// Its output is ReLU(x·Win) ∘ ReLU(context·Wc), rescaled to the length of x. Win is fixed and random.
// Wc is too, or learns at ten times the rate with an L1 penalty of 0.001 on its gates.
//
// It differs from the released code in four ways. Contexts are random vectors, not word vectors. The
// encoder's gradient passes through the rescaling. The rotator has 1,000 units, not 4,000. And OWM's
// rate and α are 0.1 and 1, tuned for pixels, where 0.15 and 0.1 were released for face features.
//
// # One inexact saving
//
// The weight penalty adds P·W, which projecting the batch does not shorten. So a layer with a
// projector and more units than the batch takes it every 32nd step, at 32 times the strength.
package continual
