static vk::ext_type<7> early;  // error: must follow the call
typedef vk::SpirvOpaqueType<28, float, vk::Literal<bool> > NoNumber;  // error: invalid template arguments for 'vk::Literal'
[[vk::ext_builtin_input(24), vk::ext_builtin_output(24)]] static uint3 both;  // error: 'both' cannot be both a built-in input and a built-in output
[[vk::ext_builtin_input(24)]] static uint3 changeable;                        // error: built-in 'changeable' must be declared 'static const'
[numthreads(1, 1, 1)] void main() {}
