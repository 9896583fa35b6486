// A non-owning, non-allocating reference to a callable, like C++26's std::function_ref.
#pragma once

#include <utility>

namespace shadercook {

// The callable must outlive the reference, so use it only for parameters.
template <class Signature> class FunctionRef;

template <class Result, class... Args> class FunctionRef<Result(Args...)> {
public:
    template <class Callable>
    FunctionRef(const Callable& callable)
        : callable_(&callable), invoke_([](const void* erased, Args... args) -> Result {
              return (*static_cast<const Callable*>(erased))(std::forward<Args>(args)...);
          }) {}

    Result operator()(Args... args) const { return invoke_(callable_, std::forward<Args>(args)...); }

private:
    const void* callable_;
    Result (*invoke_)(const void*, Args...);
};

}  // namespace shadercook
