<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="160" columns="16">
 <image source="tiles.png" width="256" height="160" />
 <tile id="0" type="solid" />
 <tile id="1" type="solid" />
 <tile id="2" type="solid" />
 <tile id="3" type="solid" />
 <tile id="4" type="solid" />
 <tile id="5" type="solid" />
 <tile id="6" type="solid" />
 <tile id="7" type="solid" />
 <tile id="8" type="solid" />
 <tile id="9" type="solid" />
 <tile id="10" type="solid" />
 <tile id="11" type="solid" />
 <tile id="12" type="solid" />
 <tile id="13" type="solid" />
 <tile id="14" type="solid" />
 <tile id="15" type="solid" />
 <tile id="16" type="solid" />
 <tile id="17" type="solid" />
 <tile id="18" type="solid" />
 <tile id="19" type="solid" />
 <tile id="20" type="solid" />
 <tile id="21" type="solid" />
 <tile id="22" type="solid" />
 <tile id="23" type="solid" />
 <tile id="24" type="solid" />
 <tile id="25" type="solid" />
 <tile id="26" type="solid" />
 <tile id="27" type="solid" />
 <tile id="28" type="solid" />
 <tile id="29" type="solid" />
 <tile id="30" type="solid" />
 <tile id="31" type="solid" />
 <tile id="32" type="solid" />
 <tile id="33" type="solid" />
 <tile id="34" type="solid" />
 <tile id="35" type="solid" />
 <tile id="36" type="solid" />
 <tile id="37" type="solid" />
 <tile id="38" type="solid" />
 <tile id="39" type="solid" />
 <tile id="40" type="solid" />
 <tile id="41" type="solid" />
 <tile id="42" type="solid" />
 <tile id="43" type="solid" />
 <tile id="44" type="solid" />
 <tile id="45" type="solid" />
 <tile id="46" type="solid" />
 <tile id="47" type="solid" />
 <tile id="48" type="solid" />
 <tile id="49" type="solid" />
 <tile id="50" type="solid" />
 <tile id="51" type="solid" />
 <tile id="52" type="solid" />
 <tile id="53" type="solid" />
 <tile id="54" type="solid" />
 <tile id="55" type="solid" />
 <tile id="56" type="solid" />
 <tile id="57" type="solid" />
 <tile id="58" type="solid" />
 <tile id="59" type="solid" />
 <tile id="60" type="solid" />
 <tile id="61" type="solid" />
 <tile id="62" type="solid" />
 <tile id="63" type="solid" />
 <tile id="64" type="solid" />
 <tile id="65" type="solid" />
 <tile id="66" type="solid" />
 <tile id="67" type="solid" />
 <tile id="68" type="solid" />
 <tile id="69" type="solid" />
 <tile id="70" type="solid" />
 <tile id="71" type="solid" />
 <tile id="72" type="solid" />
 <tile id="73" type="solid" />
 <tile id="74" type="solid" />
 <tile id="75" type="solid" />
 <tile id="76" type="solid" />
 <tile id="77" type="solid" />
 <tile id="78" type="solid" />
 <tile id="79" type="solid" />
 <tile id="80" type="solid" />
 <tile id="81" type="solid" />
 <tile id="82" type="solid" />
 <tile id="83" type="solid" />
 <tile id="84" type="solid" />
 <tile id="85" type="solid" />
 <tile id="86" type="solid" />
 <tile id="87" type="solid" />
 <tile id="88" type="solid" />
 <tile id="89" type="solid" />
 <tile id="90" type="solid" />
 <tile id="91" type="solid" />
 <tile id="92" type="solid" />
 <tile id="93" type="solid" />
 <tile id="108">
  <animation>
   <frame tileid="108" duration="80" />
   <frame tileid="109" duration="80" />
   <frame tileid="110" duration="80" />
   <frame tileid="111" duration="80" />
  </animation>
 </tile>
 <tile id="112">
  <animation>
   <frame tileid="112" duration="450" />
   <frame tileid="113" duration="450" />
  </animation>
 </tile>
 <tile id="114">
  <animation>
   <frame tileid="114" duration="520" />
   <frame tileid="115" duration="520" />
  </animation>
 </tile>
 <tile id="116">
  <animation>
   <frame tileid="116" duration="590" />
   <frame tileid="117" duration="590" />
  </animation>
 </tile>
 <tile id="118">
  <animation>
   <frame tileid="118" duration="660" />
   <frame tileid="119" duration="660" />
  </animation>
 </tile>
 <tile id="122" type="one_way" />
 <tile id="123" type="one_way" />
 <tile id="124" type="one_way" />
 <tile id="125" type="one_way" />
 <tile id="126" type="coin">
  <animation>
   <frame tileid="126" duration="100" />
   <frame tileid="127" duration="100" />
   <frame tileid="128" duration="100" />
   <frame tileid="129" duration="100" />
   <frame tileid="130" duration="100" />
   <frame tileid="131" duration="100" />
   <frame tileid="132" duration="100" />
   <frame tileid="133" duration="100" />
  </animation>
 </tile>
 <tile id="134" type="sign" />
 <tile id="135" type="mushroom">
  <animation>
   <frame tileid="135" duration="150" />
   <frame tileid="136" duration="150" />
   <frame tileid="137" duration="150" />
   <frame tileid="138" duration="150" />
  </animation>
 </tile>
 <tile id="139" type="water">
  <animation>
   <frame tileid="139" duration="160" />
   <frame tileid="140" duration="160" />
   <frame tileid="141" duration="160" />
   <frame tileid="142" duration="160" />
  </animation>
 </tile>
 <tile id="143" type="water">
  <animation>
   <frame tileid="143" duration="160" />
   <frame tileid="144" duration="160" />
   <frame tileid="145" duration="160" />
   <frame tileid="146" duration="160" />
  </animation>
 </tile>
</tileset>
