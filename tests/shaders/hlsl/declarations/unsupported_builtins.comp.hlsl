FeedbackTexture2D<SAMPLER_FEEDBACK_MIN_MIP> feedback;  // error: it belongs to sampler feedback
void node(DispatchNodeInputRecord<int> record) {}      // error: it belongs to work graphs
void hit() { dx::HitObject object; }                   // error: 'dx::' is not supported
void stop() { abort(); }                               // error: 'abort' is not supported: it belongs to the Direct3D-only features
struct Bound { [[vk::binding(1)]] Texture2D image; };  // error: applies only to global variables
[numthreads(1, 1, 1)] void main() {}
