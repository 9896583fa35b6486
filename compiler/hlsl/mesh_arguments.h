// Passes a mesh shader's vertices, indices and primitives to array parameters by reference.
//
// The invocations share these outputs, so a copy out of the whole array would overwrite the other invocations'
// elements, and no pointer can refer to them, since each field is a variable of its own. The call takes a proxy array
// instead. At the end of the unit, the callee is cloned with its parameter's accesses redirected to the outputs.
#pragma once

#include "hlsl/decl.h"

namespace shadercook::hlsl {

class MeshArguments {
public:
    explicit MeshArguments(FrontEnd& fe) : fe_(fe) {}

    void beginUnit() {
        proxies_ = {};
        callers_ = {};
    }

    // A proxy, or a parameter that receives one, and the outputs that it stands for.
    struct Alias {
        const Variable* variable;
        const Varying* outputs;

        bool operator==(const Alias&) const = default;
    };

    // `arguments` with a proxy for each mesh output; empty if there is no mesh output among them.
    Exprs substituteProxies(Exprs arguments);
    // Call it once all function bodies are parsed.
    void specializeCallees();

private:
    FrontEnd& fe_;
    List<Alias> proxies_;
    List<Function*> callers_;
};

}  // namespace shadercook::hlsl
