Texture2D left, right;
float4 main(int2 at : AT) : SV_Target {
    Texture2D map = left;
    if (at.x > 0) map = right;  // error: does not resolve to a unique global resource
    return map[at];
}
