<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.10" name="props" tilewidth="96" tileheight="96" tilecount="6" columns="3">
 <image source="props.png" width="288" height="192" />
 <tile id="4">
  <animation>
   <frame tileid="4" duration="220" />
   <frame tileid="5" duration="220" />
  </animation>
 </tile>
</tileset>
