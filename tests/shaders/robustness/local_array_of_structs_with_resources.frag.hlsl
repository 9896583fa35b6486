struct Material { Texture2D image; float gloss; };
float main(uint index : INDEX) : SV_Target {
    Material materials[2];
    materials[0].gloss = 1;  // error: does not resolve to a unique global resource
    materials[1].gloss = 2;
    return materials[index].gloss;
}
