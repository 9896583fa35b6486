enum Real : float { Half };  // error: the underlying type of an enum must be an integer, not 'float'
enum class Scoped { Inside };
enum Twice { One, One };     // error: already declared
static int variable;
enum Open { Unknown = variable };  // error: an enumerator value must be a constant expression
[numthreads(1, 1, 1)] void main() {
    int a = Inside;  // error: undeclared name 'Inside'
}
